package main

import (
	"context"

	"devtool/internal/app"
	"devtool/internal/git"
	"devtool/internal/report"
)

var (
	outboundRedactor = app.OutboundRedactor
)

func secretsInRange(ctx context.Context, c *call, since, head git.ID) ([]report.Finding, error) {
	return c.app.SecretsInRange(ctx, since, head)
}
