package release

import (
	"cmp"
	"context"
	"fmt"

	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/release/internal/tracker"
)

func checkScope(_ context.Context, s *checkState) (outcome, error) {
	b, err := s.backlog()
	if err != nil {
		return outcome{}, err
	}
	o := s.backlogWarnings(b)
	line := s.version.Line()
	hint := fmt.Sprintf("close it, move it to a later release, or label it target:%s or proposed:%s instead, which never block", line, line)
	optionalLabels := s.version.Expand([]string{
		"target:v{major}.{minor}", "target:v{version}", "proposed:v{major}.{minor}", "proposed:v{version}",
	})
	for _, issue := range b.issues {
		// Those labels outweigh a milestone, but not the label that says "must ship".
		optional := issue.label == "" && tracker.HasAny(issue.Labels, optionalLabels...)
		blocker := tracker.HasAny(issue.Labels, s.settings.BlockerLabels...) // the blockers gate reports it
		if !optional && !blocker {
			o.add(report.Error, "issue "+issue.describe(), hint)
		}
	}
	good := cmp.Or(o.summary, "no other issue of this release is open")
	return o.withSummary(good, words.Count(o.failures(), "other open issue")+" must ship"), nil
}
