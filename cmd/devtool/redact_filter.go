package main

import (
	"context"

	"devtool/internal/cmdline"
)

// redactFilterCommand is named in clones' git settings, so its name can never change.
func redactFilterCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:   "filter",
		Hidden: true,
		Usage:  "Serve git as the filter of redacted files",
		Action: action(0, 0, func(ctx context.Context, c *call) error { return c.app.ServeFilter(ctx, c.In, c.Out) }),
	}
}
