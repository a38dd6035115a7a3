package main

import (
	"context"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/ui"
	"devtool/internal/words"
	"devtool/release"
)

func releaseNotesCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "notes",
		Usage:     "Print the changelog's entry for a version, or else its changes",
		ArgsUsage: "[VERSION]",
		Description: cmdline.Examples(
			"devtool release notes",
			"devtool release notes v1.4.0 > notes.md   # for gh release create --notes-file",
		),
		Flags: []cli.Flag{
			cmdline.Completing(revisions, &cli.StringFlag{Name: "ref", Usage: "read the commit `REV`, not the version's tag or HEAD"}),
			cmdline.Completing(revisions, &cli.StringFlag{Name: "since", Usage: "list the changes after `REV`, whatever the changelog says"}),
			jsonFlag(),
		},
		Action: action(0, 1, printReleaseNotes),
	}
}

func printReleaseNotes(ctx context.Context, c *call) error {
	notes, err := c.app.ReleaseNotes(ctx, release.Target{Version: c.Arg(0), Ref: c.flag.String("ref")}, c.flag.String("since"))
	if err != nil {
		return err
	}
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, notes)
	}
	if notes.Changelog == "" {
		c.Err.Printf("%s: these notes list its commits.\n", words.Safe(releaseHeading(notes.Subject)))
	}
	for line := range strings.Lines(notes.Text) {
		cells := strings.Split(strings.TrimSuffix(line, "\n"), "\t") // a tab is Markdown's own
		for i, cell := range cells {
			cells[i] = words.Safe(cell)
		}
		c.Out.Printf("%s\n", strings.Join(cells, "\t"))
	}
	return c.Out.Failure()
}
