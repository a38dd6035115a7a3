package main

import (
	"context"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/checklists"
	"devtool/internal/cmdline"
	"devtool/internal/report"
	"devtool/internal/words"
)

func checklistRemovalCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "removal",
		Usage:     "Find what a change removed, and everything that still refers to it",
		ArgsUsage: "[NAME...]",
		Description: "NAMEs add to what it infers. With nothing removed yet, they give a to-do list.\n\n" + cmdline.Examples(
			"devtool checklist removal",
			"devtool checklist removal terminal-layout",
			"devtool checklist removal --base v1.2.0 --head HEAD --format markdown"),
		Flags: append([]cli.Flag{
			cmdline.Completing(revisions, &cli.StringFlag{Name: "base", Usage: "compare with the merge base on `REV`, not on the default branch"}),
			cmdline.Completing(revisions, &cli.StringFlag{Name: "head", Usage: "check the commit `REV`, not the working tree"}),
			&cli.BoolFlag{Name: "staged", Usage: "check the index, not the working tree"},
		}, findingFlags("markdown")...),
		Action: action(0, cmdline.AnyNumber, checkRemoval),
	}
}

func checkRemoval(ctx context.Context, c *call) error {
	if c.flag.Bool("staged") && c.flag.IsSet("head") {
		return c.UsageError("--staged and --head cannot be used together")
	}
	// An unset variable in a script must not turn into the default.
	if slices.ContainsFunc([]string{"base", "head"}, func(name string) bool { return c.flag.IsSet(name) && c.flag.String(name) == "" }) {
		return c.UsageError("--base and --head need a revision")
	}
	if slices.ContainsFunc(c.Args, func(name string) bool { return strings.Trim(name, " ./-_") == "" }) {
		return c.UsageError("a NAME cannot be empty")
	}
	repo, cfg, err := c.app.Project(ctx)
	if err != nil {
		return err
	}
	opts := checklists.RemovalOptions{Staged: c.flag.Bool("staged"), Names: c.Args, Config: cfg.Checklist}
	if opts.Base, opts.Head, err = checklists.ResolveRange(ctx, repo, c.flag.String("base"), c.flag.String("head")); err != nil {
		return err
	}
	debug.SetGCPercent(400) // nearly all that it allocates is needed until the end
	checked, err := checklists.Removal(ctx, repo, opts)
	if err != nil {
		return err
	}
	for _, name := range checked.Unreadable {
		c.Warnf("cannot read %s, so it was not checked", words.Safe(name))
	}
	found := report.Report{Findings: checked.Findings()}
	switch c.format() {
	case report.Text:
		checked.WriteText(c.Out)
	case "markdown":
		c.Out.Printf("%s", checked.Markdown())
	default:
		return c.report(found)
	}
	return c.verdict(found)
}
