package main

import (
	"context"
	"slices"

	"github.com/urfave/cli/v2"

	"devtool/hooks"
	"devtool/internal/app"
	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/ui"
	"devtool/internal/words"
)

func hooksCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "hooks",
		Usage:       "Install, remove and inspect the git hooks",
		Description: cmdline.Examples("devtool hooks install", "devtool hooks status"),
		Subcommands: []*cmdline.Command{{
			Name:        "install",
			Usage:       "Install the hooks, beside any that are there",
			Description: cmdline.Examples("devtool hooks install", "devtool hooks install --global"),
			Flags:       []cli.Flag{globalHooksFlag("install them for every repository of yours")},
			Action:      action(0, 0, installHooks),
		}, {
			Name:        "uninstall",
			Usage:       "Remove the hooks and the filter, and give back the earlier hooks",
			Description: cmdline.Examples("devtool hooks uninstall", "devtool hooks uninstall --global"),
			Flags:       []cli.Flag{globalHooksFlag("remove the hooks that serve every repository of yours")},
			Action:      action(0, 0, uninstallHooks),
		}, {
			Name:        "status",
			Usage:       "Say whether each hook would really run here",
			Description: "Exits 1 when one would not.\n\n" + cmdline.Examples("devtool hooks status"),
			Flags:       []cli.Flag{jsonFlag()},
			Action:      action(0, 0, hooksStatus),
		}, hooksRunCommand()},
	}
}

func globalHooksFlag(usage string) cli.Flag { return &cli.BoolFlag{Name: "global", Usage: usage} }

func printPaths(out *ui.Stream, verb string, paths []string) {
	for _, path := range paths {
		out.Printf("%s %s\n", verb, words.Safe(path))
	}
}

func printChanges(terminal *ui.Terminal, verb string, changes hooks.Changes) {
	printPaths(terminal.Out, verb, changes.Files)
	for _, note := range changes.Notes {
		terminal.Err.Printf("note: %s\n", words.Safe(note))
	}
}

func installHooks(ctx context.Context, c *call) error {
	install := c.app.InstallHooks
	if c.flag.Bool("global") {
		install = app.InstallGlobalHooks
	}
	changes, err := install(ctx)
	printChanges(c.Terminal, "Wrote", changes)
	if err == nil && len(changes.Files) == 0 {
		c.Out.Printf("The hooks are installed already.\n")
	}
	return err
}

func uninstallHooks(ctx context.Context, c *call) error {
	uninstall, none := c.app.UninstallHooks, "No hook of devtool's is installed in this repository."
	if c.flag.Bool("global") {
		uninstall, none = app.UninstallGlobalHooks, "No global hook of devtool's is installed."
	}
	changes, err := uninstall(ctx)
	printChanges(c.Terminal, "Took devtool out of", changes)
	if err == nil && len(changes.Files) == 0 {
		c.Out.Printf("%s\n", none)
	}
	return err
}

func hooksStatus(ctx context.Context, c *call) error {
	repo, cfg, err := c.app.Project(ctx)
	if err != nil {
		return err
	}
	states, err := hooks.Status(ctx, repo, cfg.Hooks.Skip)
	if err != nil {
		return err
	}
	rows := [][]string{{"HOOK", "RUNS", "DETAIL"}}
	var fixes []string
	for _, state := range states {
		runs := "no"
		if state.Runs {
			runs = "yes"
		}
		rows = append(rows, []string{state.Hook, runs, state.Detail})
		if !state.Runs && !slices.Contains(fixes, state.Fix) {
			fixes = append(fixes, state.Fix)
		}
	}
	if c.flag.Bool("json") {
		err = ui.WriteJSON(c.Out, struct {
			Hooks []hooks.State `json:"hooks"`
		}{states})
	} else {
		c.Out.Table(rows)
	}
	for _, fix := range fixes {
		c.Hintf("%s", fix)
	}
	if err == nil && fixes != nil {
		return errs.Exit(errs.ExitRefused)
	}
	return err
}
