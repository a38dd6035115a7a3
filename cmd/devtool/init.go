package main

import (
	"context"
	"slices"

	"github.com/urfave/cli/v2"

	"devtool/hooks"
	"devtool/internal/app"
	"devtool/internal/cmdline"
	"devtool/internal/ui"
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
	changes, err := c.app.Init(ctx)
	printChanges(c.Terminal, "Wrote", changes)
	if err != nil {
		return err
	}
	if err := c.app.CheckInit(ctx); err != nil {
		return err
	}
	printInitDone(c.Out, changes, "Commits here are now redacted. Add your own patterns with `devtool redact add`.")
	if slices.Contains(changes.Files, ".gitignore") {
		c.Hintf("commit .gitignore and the example file; your patterns stay in this clone")
	}
	return nil
}

func initGlobal(ctx context.Context, c *call) error {
	changes, err := app.InstallGlobalHooks(ctx)
	printChanges(c.Terminal, "Wrote", changes)
	if err != nil {
		return err
	}
	printInitDone(c.Out, changes, "Commits in your repositories are now redacted. Add your own patterns with `devtool redact add --global`.")
	return nil
}

func printInitDone(out *ui.Stream, changes hooks.Changes, done string) {
	if len(changes.Files) == 0 {
		done = "Redaction is set up already."
	}
	out.Printf("%s\n", done)
}
