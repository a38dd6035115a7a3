package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/agent"
	"devtool/internal/app"
	"devtool/internal/cmdline"
	"devtool/internal/words"
)

func agentSetupCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "setup",
		Usage:       "Add devtool's hook to an agent's settings, keeping what is there",
		ArgsUsage:   "RUNTIME",
		Args:        []cmdline.Values{cmdline.Words(agent.Names()...)},
		Description: cmdline.Examples("devtool agent setup claude", "devtool agent setup codex --remove"),
		Flags:       []cli.Flag{&cli.BoolFlag{Name: "remove", Usage: "take the hook out again"}},
		Action:      action(1, 1, setUpAgent),
	}
}

func setUpAgent(ctx context.Context, c *call) error {
	edit := app.AddAgentHook
	changed := "Added the hook to"
	unchanged := "The hook is already in"
	if c.flag.Bool("remove") {
		edit = app.RemoveAgentHook
		changed = "Removed the hook from"
		unchanged = "The hook is not in"
	}
	setup, err := edit(ctx, c.Arg(0))
	if err != nil {
		return err
	}
	if !setup.Changed {
		c.Out.Printf("%s %s.\n", unchanged, words.Safe(setup.Path))
		return nil
	}
	c.Out.Printf("%s %s.\n", changed, words.Safe(setup.Path))
	if setup.Note != "" {
		c.Hintf("%s", setup.Note)
	}
	return nil
}
