package main

import (
	"context"

	"devtool/internal/cmdline"
	"devtool/internal/pane"
	"devtool/internal/run"
	"devtool/internal/tmux"
)

func paneFocusCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "focus",
		Usage:     "Go to a pane, or to the worker that has waited longest",
		ArgsUsage: "[TARGET]",
		Args:      []cmdline.Values{paneTargets},
		Description: "Inside tmux it switches there, and on any other terminal it attaches.\n\n" +
			cmdline.Examples("devtool pane focus", "devtool pane focus bd-42"),
		Flags:  paneFlags(jsonFlag()),
		Action: paneAction(0, 1, focusPane),
	}
}

func focusPane(ctx context.Context, c *call) error {
	client, err := c.app.Panes(paneOptions(c))
	if err != nil {
		return err
	}
	var target *pane.Target
	if len(c.Args) == 0 {
		target, err = client.LongestWaiting(ctx)
	} else {
		target, err = client.Find(ctx, c.Arg(0))
	}
	if err != nil {
		return err
	}
	shown, err := target.Focus(ctx)
	if err != nil {
		return err
	}
	attach := target.Pane.AttachCommand()
	_, insideTmux := tmux.Enclosing()
	if !insideTmux && c.Interactive() && c.Out.IsTerminal() && !c.flag.Bool("json") {
		attach.Stdin, attach.Stdout, attach.Stderr = c.In, c.Out.Raw(), c.Err.Raw()
		return attach.Run(context.WithoutCancel(ctx))
	}
	if !shown {
		c.Hintf("see it with `tmux -S %s attach -t %s`", run.Quote(target.Pane.Socket), target.Pane.ID)
	}
	return reportDone(c, "Focused", target)
}
