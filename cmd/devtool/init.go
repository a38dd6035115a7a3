package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/redact"
)

func initCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "init",
		Usage: "Set up redaction in this repository, or in all of yours",
		Description: "Installs the hooks, writes starter patterns, and has git ignore the local\nfiles. Running it again changes nothing.\n\n" +
			"With --global it guards every repository of yours, present and future,\nand writes into none of them.\n\n" +
			cmdline.Examples("devtool init", "devtool init -C ~/src/app", "devtool init --global"),
		Flags:  []cli.Flag{globalHooksFlag("set it up for every repository of yours")},
		Action: action(0, 0, initRepository),
	}
}

func initRepository(ctx context.Context, c *call) error {
	if c.flag.Bool("global") {
		return initGlobal(ctx, c)
	}
	repo, err := c.app.Repo(ctx)
	if err != nil {
		return err
	}
	if err := repo.RequireWorktree(); err != nil {
		return err
	}
	// Nothing is printed until all is written, since a closed pipe ends the program.
	changes, err := c.putHooks(ctx)
	if err == nil {
		var written []string
		written, err = redact.Setup(ctx, repo)
		changes.Files = append(changes.Files, written...)
	}
	c.printChanges("Wrote", changes.Files, changes.Notes)
	if err != nil {
		return err
	}
	if _, err := c.redactor(ctx); err != nil { // better now than at the next commit
		return err
	}
	c.warnOfSubmodules(ctx, repo)
	if len(changes.Files) == 0 {
		c.Out.Printf("Redaction is set up already.\n")
		return nil
	}
	c.Out.Printf("Commits here are now redacted. Add your own patterns with `devtool redact add`.\n")
	return nil
}
