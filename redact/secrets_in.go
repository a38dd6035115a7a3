package redact

import (
	"context"

	"devtool/internal/report"
	"devtool/redact/internal/match"
)

// SecretsInFile reports what a reader of the file would see that could not be committed as it is.
// Unlike Scan, it counts a value that is kept out of commits already. It follows a symlink.
func (r *Redactor) SecretsInFile(ctx context.Context, file string) ([]Finding, error) {
	path, err := r.relative(file)
	if err != nil {
		return nil, err
	}
	w := r.newWorker(ctx)
	defer w.close()
	found, err := w.readFile(diskFile{path: path})
	found = found.only(r.isError)
	found.listed = w.unaccepted(path, found.listed, false)
	return w.findings(path, found, asSecret), err
}

// SecretsInText is SecretsInFile for a message.
func (r *Redactor) SecretsInText(ctx context.Context, text string) ([]Finding, error) {
	w := r.newWorker(ctx)
	defer w.close()
	found, err := w.readText(text)
	return w.findings("", found.only(r.isError), asSecret), err
}

func asSecret(rule *match.Rule, _ int) Finding {
	return Finding{Severity: report.Error, Message: rule.Description}
}
