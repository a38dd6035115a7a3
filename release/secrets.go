package release

import (
	"context"

	"devtool/internal/report"
	"devtool/internal/words"
)

// placeholderRule is redaction's name for a placeholder that would ship. Such a
// warning keeps it, since it is no secret.
const placeholderRule = "placeholder"

func checkSecrets(ctx context.Context, s *survey) (outcome, error) {
	h, err := s.history()
	if err != nil {
		return outcome{}, err
	}
	found, err := s.options.Tools.Secrets(ctx, h.start.commit, s.commit)
	o := errorsOf(found)
	for _, f := range found {
		if f.Rule == placeholderRule {
			o.findings = append(o.findings, f)
		}
	}
	return o.summed("none in "+h.String(), words.Count(o.failures(), "secret")+" added "+h.start.String()), err
}

// errorsOf keeps another tool's errors. Its warnings are for its own command to show.
func errorsOf(found []report.Finding) (o outcome) {
	for _, f := range found {
		if f.Severity == report.Error {
			f.Message += " (" + f.Rule + ")" // the rule becomes the gate's id
			o.findings = append(o.findings, f)
		}
	}
	return o
}
