package main

import (
	"context"

	"devtool/internal/app"
	"devtool/internal/git"
	"devtool/internal/report"
)

var (
	outboundRedactor = app.OutboundRedactor
	redactionFault   = app.RedactionFault
	restoreValues    = app.RestoreValues
)

func secretsInRange(ctx context.Context, c *call, since, head git.ID) ([]report.Finding, error) {
	return c.app.SecretsInRange(ctx, since, head)
}
