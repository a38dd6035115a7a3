package main

import (
	"cmp"
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/pane"
	"devtool/internal/tmux"
)

func paneSpawnCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "spawn",
		Usage:     "Start a worker in a new window",
		ArgsUsage: "ID [-- COMMAND...]",
		Description: "Without a COMMAND it starts your shell. One quoted word is a shell command.\n\n" +
			cmdline.Examples("devtool pane spawn bd-42", "devtool pane spawn bd-42 --session genie --dir ../api -- claude"),
		Flags: paneFlags(
			&cli.StringFlag{Name: "session", Aliases: []string{"s"}, Usage: "the tmux `SESSION`, created if missing (default: the current one, else " + pane.DefaultSession + ")"},
			dirFlag("the current one"),
		),
		Action: paneAction(1, cmdline.AnyNumber, spawnWorker),
	}
}

func dirFlag(fallback string) cli.Flag {
	return cmdline.Completing(cmdline.Folders, &cli.StringFlag{Name: "dir", Aliases: []string{"d"}, Usage: "start in the folder `DIR` (default: " + fallback + ")"})
}

func spawnWorker(ctx context.Context, c *call) error {
	if len(c.Args) > 1 && (c.Dash < 0 || c.Dash > 1) {
		return c.UsageError("the command goes after --, as in `%s %s -- %s`", c.CalledAs(), c.Arg(0), c.Arg(1))
	}
	cfg, err := c.app.PaneConfig(ctx)
	if err != nil {
		return err
	}
	client, err := c.app.Panes(paneOptions(c))
	if err != nil {
		return err
	}
	worker, err := client.Spawn(ctx, pane.Spec{
		ID: c.Arg(0), Session: cmp.Or(c.flag.String("session"), cfg.Pane.Session), Launch: c.launchOf(c.Args[1:]),
	})
	if err == nil {
		c.paneDone("Spawned", worker)
	}
	return err
}

// launchOf runs command in --dir. As in tmux, a lone word is a shell command.
func (c *call) launchOf(command []string) tmux.Launch {
	launch := tmux.Launch{Dir: c.flag.String("dir"), Command: command}
	if len(command) == 1 {
		launch.Command = tmux.ShellCommand(command[0], launch.Dir)
	}
	return launch
}
