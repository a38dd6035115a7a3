package release

import (
	"context"

	"devtool/internal/errs"
)

// Tools is the work that gates leave to devtool's other tools.
type Tools interface {
	// Secrets scans what the commits after since add. since may be "".
	Secrets(ctx context.Context, since, head CommitID) ([]Finding, error)
	// Removals finds the traces of what was removed between two commits.
	Removals(ctx context.Context, base, head CommitID) ([]Finding, error)
	// Redact makes a command's output fit to show.
	Redact(ctx context.Context, text string) (string, error)
}

// noTools stands in when the caller gave none.
type noTools struct{}

func (noTools) Secrets(context.Context, CommitID, CommitID) ([]Finding, error) {
	return nil, missingTools()
}

func (noTools) Removals(context.Context, CommitID, CommitID) ([]Finding, error) {
	return nil, missingTools()
}

// Redact withholds the text, which may hold a secret.
func (noTools) Redact(context.Context, string) (string, error) { return "", nil }

func missingTools() error {
	return errs.Errorf("this gate needs Options.Tools").WithHint("set it, or name the gate in Options.Skip")
}
