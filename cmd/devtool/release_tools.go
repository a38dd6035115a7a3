package main

import (
	"context"

	"devtool/internal/git"
	"devtool/internal/report"
)

// releaseTools lends the gates the other tools.
type releaseTools struct {
	c    *call
	repo *git.Repo
}

func (t releaseTools) Secrets(ctx context.Context, since, head git.ID) ([]report.Finding, error) {
	return secretsInRange(ctx, t.c, since, head)
}

func (t releaseTools) Removals(ctx context.Context, base, head git.ID) ([]report.Finding, error) {
	return t.c.app.RemovalFindings(ctx, base, head)
}

func (t releaseTools) Redact(ctx context.Context, text string) (string, error) {
	redact, err := outboundRedactor(ctx, t.repo.Root)
	if err != nil {
		return "", err
	}
	return redact(text), nil
}
