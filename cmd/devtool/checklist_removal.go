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
	"devtool/internal/ui"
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
		}, findingFlags()...),
		Action: action(0, cmdline.AnyNumber, checkRemoval),
	}
}

// removalGCPercent has the collector run seldom: nearly all that the linter allocates is needed until the end.
const removalGCPercent = 400

func checkRemoval(ctx context.Context, c *call) error {
	if c.flag.Bool("staged") && c.flag.IsSet("head") {
		return c.UsageError("--staged and --head cannot be used together")
	}
	// An unset variable in a script must not turn into the default.
	for _, flag := range []string{"base", "head"} {
		if c.flag.IsSet(flag) && c.flag.String(flag) == "" {
			return c.UsageError("--base and --head need a revision")
		}
	}
	if slices.ContainsFunc(c.Args, func(name string) bool { return strings.Trim(name, " ./-_") == "" }) {
		return c.UsageError("a NAME cannot be empty")
	}
	debug.SetGCPercent(removalGCPercent)
	checked, err := c.app.CheckRemoval(ctx, checklists.Change{
		Base:   c.flag.String("base"),
		Head:   c.flag.String("head"),
		Staged: c.flag.Bool("staged"),
		Names:  c.Args,
	})
	if err != nil {
		return err
	}
	found := report.Report{Findings: checked.Findings()}
	switch c.format() {
	case report.Text:
		_ = checked.WriteText(c.Out, checklistStyle(c.Out)) // the stream keeps its failure
	case report.MarkdownFormat:
		c.Out.Printf("%s", checked.Markdown())
	default:
		return c.report(found)
	}
	return c.verdict(found)
}

func checklistStyle(out *ui.Stream) checklists.TextStyle {
	styles := map[string]ui.Style{
		"ticked":  ui.Green,
		"item":    ui.Bold,
		"quote":   ui.Dim,
		"hint":    ui.Cyan,
		"error":   report.Error.Style(),
		"warning": report.Warning.Style(),
	}
	return checklists.TextStyle{Width: out.Width(), Paint: func(part, text string) string { return out.Paint(styles[part], text) }}
}
