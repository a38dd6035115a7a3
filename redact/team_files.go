package redact

import (
	"path/filepath"

	"devtool/redact/internal/baseline"
	"devtool/redact/internal/gitleaks"
)

// Every committed file that bears on what is reported is loaded here, and from
// config.Committed where that is set. Otherwise a change could exempt itself.

func (r *Redactor) loadGitleaks() (*gitleaks.Config, error) {
	if committed := r.config.Committed; committed != nil {
		return gitleaks.LoadWith(committed.Text)
	}
	return gitleaks.Load(r.root)
}

func (r *Redactor) loadBaseline() (baseline.Baseline, error) {
	name := r.display(r.baselinePath())
	inRepository := !filepath.IsAbs(name)
	if committed := r.config.Committed; committed != nil && inRepository {
		return baseline.LoadWith(name, committed.Text)
	}
	return baseline.Load(r.baselinePath())
}
