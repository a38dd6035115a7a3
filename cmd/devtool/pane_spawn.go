package main

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"devtool/internal/agent"
	"devtool/internal/cmdline"
	"devtool/internal/pane"
)

func paneSpawnCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "spawn",
		Usage:     "Start a worker in a new window",
		ArgsUsage: "ID [-- COMMAND...]",
		Description: "Without a COMMAND it starts your shell. One quoted word is a shell command.\n\n" +
			cmdline.Examples("devtool pane spawn bd-42", "devtool pane spawn bd-42 --session genie --dir ../api -- claude"),
		Flags: paneFlags(
			&cli.StringFlag{
				Name: "session", Aliases: []string{"s"},
				Usage: "the tmux `SESSION`, created if missing (default: the current one, else " + pane.DefaultSession + ")",
			},
			dirFlag("the current one"), jsonFlag(),
		),
		Action: paneAction(1, cmdline.AnyNumber, spawnWorker),
	}
}

func dirFlag(fallback string) cli.Flag {
	return cmdline.Completing(cmdline.Folders,
		&cli.StringFlag{Name: "dir", Aliases: []string{"d"}, Usage: "start in the folder `DIR` (default: " + fallback + ")"})
}

func spawnWorker(ctx context.Context, c *call) error {
	if len(c.Args) > 1 && !followsDash(c.Line, 1) {
		return c.UsageError("the command goes after --, as in `%s %s -- %s`", c.CalledAs(), c.Arg(0), c.Arg(1))
	}
	client, err := c.app.ConfiguredPanes(ctx, paneOptions(c))
	if err != nil {
		return err
	}
	launch := c.app.PaneLaunch(c.flag.String("dir"), c.Args[1:])
	isAgent := len(launch.Command) > 0 && slices.Contains(agent.Names(), filepath.Base(launch.Command[0]))
	worker, err := client.Spawn(ctx, pane.Spec{ID: c.Arg(0), Session: c.flag.String("session"), Launch: launch, KeepOnFailure: isAgent})
	if err != nil {
		return err
	}
	return reportDone(c, "Spawned", worker)
}
