package main

import (
	"context"
	"errors"

	"devtool/internal/git"
	"devtool/internal/report"
)

// releaseTools lends the gates the other tools.
type releaseTools struct {
	c    *call
	repo *git.Repo
}

func (t releaseTools) Secrets(ctx context.Context, since, head git.ID) ([]report.Finding, error) {
	return nil, errors.New("this build has no secret scanner")
}

func (t releaseTools) Removals(ctx context.Context, base, head git.ID) ([]report.Finding, error) {
	return removalFindings(ctx, t.c, base, head)
}

func (t releaseTools) Redact(ctx context.Context, text string) (string, error) {
	return "", errors.New("this build has no redaction")
}
