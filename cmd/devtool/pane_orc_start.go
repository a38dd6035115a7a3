package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
)

func orcStartCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "start",
		Usage:       "Create a session unless it exists",
		ArgsUsage:   "SESSION",
		Description: "A session that exists is left as it is.\n\n" + cmdline.Examples("devtool pane orc start genie -c claude"),
		Flags: paneFlags(
			&cli.StringFlag{Name: "command", Aliases: []string{"c"}, Usage: "the shell `COMMAND` that it runs (default: your shell)"},
			dirFlag("the current one"),
		),
		Action: paneAction(1, 1, startSession),
	}
}

func startSession(ctx context.Context, c *call) error {
	client, err := c.app.Panes(paneOptions(c))
	if err != nil {
		return err
	}
	var command []string
	if c.flag.String("command") != "" {
		command = []string{c.flag.String("command")}
	}
	target, created, err := client.StartSession(ctx, c.Arg(0), c.app.PaneLaunch(c.flag.String("dir"), command))
	switch {
	case err != nil:
		return err
	case created:
		printDone(c.Out, "Started", target)
		return nil
	case command != nil:
		c.Warnf("the session exists, so the command was not run")
	}
	printDone(c.Out, "Already running:", target)
	return nil
}
