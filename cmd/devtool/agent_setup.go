package main

import (
	"context"
	"slices"

	"github.com/urfave/cli/v2"

	"devtool/internal/agent"
	"devtool/internal/app"
	"devtool/internal/cmdline"
	"devtool/internal/words"
)

func agentSetupCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "setup",
		Usage:     "Add devtool's hook to an agent's settings, keeping what is there",
		ArgsUsage: "RUNTIME",
		Args:      []cmdline.Values{cmdline.Words(agent.Names()...)},
		Description: cmdline.Examples("devtool agent setup claude", "devtool agent setup claude --guard --skill",
			"devtool agent setup codex --remove"),
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "guard", Usage: "also keep secrets from it, and keep it from skipping the git hooks"},
			&cli.BoolFlag{Name: "skill", Usage: "also teach it to run workers with devtool"},
			&cli.BoolFlag{Name: "remove", Usage: "take all of it out again, or with --guard or --skill only that"},
		},
		Action: action(1, 1, setUpAgent),
	}
}

func setUpAgent(ctx context.Context, c *call) error {
	named := slices.DeleteFunc([]agent.Part{agent.GuardPart, agent.SkillPart}, func(part agent.Part) bool { return !c.flag.Bool(string(part)) })
	if c.flag.Bool("remove") {
		return removeFromAgent(ctx, c, named)
	}
	var notes []string
	for _, part := range append([]agent.Part{agent.HookPart}, named...) {
		setup, err := app.AddToAgent(ctx, c.Arg(0), part)
		if err != nil {
			return err
		}
		if !setup.Changed {
			c.Out.Printf("The %s is already in %s.\n", part, words.Safe(setup.Path))
			continue
		}
		c.Out.Printf("Added the %s to %s.\n", part, words.Safe(setup.Path))
		notes = append(notes, setup.Notes...)
	}
	for _, note := range slices.Compact(notes) {
		c.Hintf("%s", note)
	}
	return nil
}

func removeFromAgent(ctx context.Context, c *call, named []agent.Part) error {
	parts := named
	if len(named) == 0 {
		parts = []agent.Part{agent.HookPart, agent.GuardPart, agent.SkillPart}
	}
	for _, part := range parts {
		setup, err := app.RemoveFromAgent(ctx, c.Arg(0), part)
		switch {
		case err != nil:
			return err
		case setup.Changed:
			c.Out.Printf("Removed the %s from %s.\n", part, words.Safe(setup.Path))
		case part == agent.HookPart || len(named) > 0:
			c.Out.Printf("The %s is not in %s.\n", part, words.Safe(setup.Path))
		}
	}
	return nil
}
