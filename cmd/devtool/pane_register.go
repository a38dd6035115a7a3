package main

import (
	"context"

	"devtool/internal/cmdline"
	"devtool/internal/pane"
)

func paneRegisterCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "register",
		Usage:       "Adopt a pane as a worker",
		ArgsUsage:   "ID TARGET",
		Args:        []cmdline.Values{nil, paneTargets},
		Description: cmdline.Examples("devtool pane register bd-42 genie:OMNI", `devtool pane register me "$TMUX_PANE"`),
		Flags:       paneFlags(),
		Action:      paneAction(2, 2, registerWorker),
	}
}

func registerWorker(ctx context.Context, c *call) error {
	client, err := c.app.Panes(paneOptions(c))
	if err != nil {
		return err
	}
	target, err := client.Find(ctx, c.Arg(1))
	if err != nil {
		return err
	}
	worker, err := client.Register(ctx, c.Arg(0), target, pane.Labels{})
	if err == nil {
		printDone(c.Out, "Registered", worker)
	}
	return err
}
