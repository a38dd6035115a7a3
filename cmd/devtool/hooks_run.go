package main

import (
	"context"

	"devtool/hooks"
	"devtool/internal/app"
	"devtool/internal/cmdline"
)

func hooksRunCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "run",
		Usage:       "Do a hook's work; the installed hooks call this",
		ArgsUsage:   "HOOK [-- ARG...]",
		Args:        []cmdline.Values{cmdline.Words(hooks.Names()...)},
		Description: cmdline.Examples("devtool hooks run pre-commit", "devtool hooks run commit-msg -- .git/COMMIT_EDITMSG"),
		Action:      action(1, cmdline.AnyNumber, runHook),
	}
}

func runHook(ctx context.Context, c *call) error {
	return c.app.RunHook(ctx, app.HookCall{
		Name: c.Arg(0), Args: c.Args[1:],
		Input: c.ReadAll, Output: c.Err, Watched: c.Err.IsTerminal(),
	})
}
