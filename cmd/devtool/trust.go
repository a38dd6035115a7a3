package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/config"
	"devtool/internal/words"
)

func trustCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "trust",
		Usage:       "Review and allow the commands in " + config.TeamFile,
		Description: cmdline.Examples("devtool trust", "devtool trust --yes   # in CI, on a branch that you control"),
		Flags:       []cli.Flag{yesFlag()},
		Action:      action(0, 0, trust),
	}
}

func trust(ctx context.Context, c *call) error {
	_, cfg, err := c.app.Project(ctx)
	if err != nil {
		return err
	}
	pending := 0
	for _, command := range cfg.Commands() {
		state := "trusted"
		if !command.Trusted {
			state = "new or changed"
			pending++
		}
		c.Out.Printf("# %s, %s\n%s = %s\n", words.Safe(command.Origin), state, words.Safe(command.Key), words.Safe(command.Value))
	}
	if pending == 0 {
		c.Err.Printf("Nothing in %s is waiting for your trust.\n", config.TeamFile)
		return nil
	}
	if err := c.Out.Failure(); err != nil { // what was not shown cannot be agreed to
		return err
	}
	if err := c.confirm(ctx, "Let devtool run these commands as you?"); err != nil {
		return err
	}
	if err := cfg.Trust(ctx); err != nil {
		return err
	}
	c.Err.Printf("Trusted. You will be asked again if they change.\n")
	return nil
}
