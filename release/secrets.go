package release

import (
	"context"
	"slices"

	"devtool/internal/words"
)

// placeholderRule is redaction's name for a placeholder that would ship. Such a
// warning keeps it, since it is no secret.
const placeholderRule = "placeholder"

func checkSecrets(ctx context.Context, s *checkState) (outcome, error) {
	h, err := s.history()
	if err != nil {
		return outcome{}, err
	}
	found, err := s.options.Tools.Secrets(ctx, h.start.commit, s.commit)
	found = slices.DeleteFunc(found, func(f Finding) bool {
		_, inRange := h.index[CommitID(f.Commit)]
		return !inRange && !s.series.Contains(f.File)
	})
	o := errorsOf(found)
	for _, f := range found {
		if f.Rule == placeholderRule {
			o.findings = append(o.findings, f)
		}
	}
	return o.withSummary("none in "+h.String(), words.Count(o.failures(), "secret")+" added "+h.start.String()), err
}
