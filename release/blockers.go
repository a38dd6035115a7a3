package release

import (
	"cmp"
	"context"
	"fmt"

	"devtool/internal/errs"
	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/release/internal/tracker"
)

func checkBlockers(_ context.Context, s *checkState) (outcome, error) {
	if len(s.settings.BlockerLabels) == 0 {
		return skip("release.blocker_labels is empty"), nil
	}
	b, err := s.backlog()
	if err != nil {
		return outcome{}, err
	}
	o := s.backlogWarnings(b)
	for _, issue := range b.issues {
		if label := tracker.Match(issue.Labels, s.settings.BlockerLabels); label != "" {
			o.add(report.Error, label+" issue "+issue.describe(), "fix and close it, or take it out of this release")
		}
	}
	// A mistyped label would look like a release without blockers.
	for _, label := range s.settings.BlockerLabels {
		if tracker.HasAny(b.labels, label) {
			continue
		}
		if !b.exported {
			hint := "create it, or name yours in release.blocker_labels"
			if near := words.Nearest(label, b.labels); near != "" {
				hint += fmt.Sprintf("; the nearest is %q", near)
			}
			return o, errs.Errorf("%s has no label %q", b.source, label).WithHint("%s", hint)
		}
		o.add(report.Notice, fmt.Sprintf("no issue in %s has the label %q", b.source, label),
			"if your tracker calls it otherwise, set release.blocker_labels")
	}
	return o.withSummary(cmp.Or(o.summary, "no open blocker in "+b.source), words.Count(o.failures(), "open blocker")), nil
}
