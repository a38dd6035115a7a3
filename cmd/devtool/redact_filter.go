package main

import (
	"context"

	"devtool/internal/cmdline"
	"devtool/internal/config"
	"devtool/internal/report"
	"devtool/redact"
	"devtool/worktree"
)

// redactFilterCommand is named in clones' git settings, so its name can never change.
func redactFilterCommand() *cmdline.Command {
	return &cmdline.Command{Name: "filter", Hidden: true, Usage: "Serve git as the filter of redacted files", Action: action(0, 0, redactFilter)}
}

func redactFilter(ctx context.Context, c *call) error {
	ctx = context.WithoutCancel(ctx) // git says when to stop
	repo, err := c.app.Repo(ctx)
	if err != nil {
		return err
	}
	cfg, err := c.app.Config(ctx)
	if err != nil { // as in the middle of a merge that has a conflict in it
		cfg = &config.Config{Settings: config.Defaults(), Personal: config.Defaults()}
	}
	return redact.ServeFilter(ctx, repo, cfg, redact.FilterOptions{
		In: c.In, Out: c.Out,
		Untrusted: func(ref string) (bool, error) { return worktree.HoldsStrangersCode(ctx, repo, ref) },
		Warn: func(f report.Finding) {
			_ = report.Report{Findings: []report.Finding{f}}.Write(c.Err, report.Text) // git goes on regardless
		},
	})
}
