package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/pane"
)

func paneRegisterCommand() *cli.Command {
	return &cli.Command{
		Name:        "register",
		Usage:       "Adopt a pane as a worker",
		ArgsUsage:   "ID TARGET",
		Description: examples("devtool pane register bd-42 genie:OMNI", `devtool pane register me "$TMUX_PANE"`),
		Flags:       paneFlags(),
		Action:      paneAction(2, 2, registerWorker),
	}
}

func registerWorker(ctx context.Context, c *call) error {
	client, err := c.panes()
	if err != nil {
		return err
	}
	target, err := client.Find(ctx, c.arg(1))
	if err != nil {
		return err
	}
	worker, err := client.Register(ctx, c.arg(0), target, pane.Labels{})
	if err == nil {
		c.paneDone("Registered", worker)
	}
	return err
}
