package release

import (
	"cmp"
	"context"
	"fmt"

	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/release/internal/tracker"
)

func checkScope(_ context.Context, s *survey) (outcome, error) {
	b, err := s.backlog()
	if err != nil {
		return outcome{}, err
	}
	o := s.caveats(b)
	line := s.version.Line()
	hint := fmt.Sprintf("close it, move it to a later release, or label it target:%s or proposed:%s instead, which never block", line, line)
	hopes := s.version.Expand([]string{"target:v{major}.{minor}", "target:v{version}", "proposed:v{major}.{minor}", "proposed:v{version}"})
	for _, issue := range b.issues {
		// Those two labels outweigh a milestone, but not the label that says "must ship".
		hoped := issue.label == "" && tracker.Match(issue.Labels, hopes) != ""
		if !hoped && tracker.Match(issue.Labels, s.settings.BlockerLabels) == "" {
			o.add(report.Error, "issue "+issue.describe(), hint)
		}
	}
	return o.summed(cmp.Or(o.summary, "no other issue of this release is open"), words.Count(o.failures(), "other open issue")+" must ship"), nil
}
