package main

import (
	"context"

	"devtool/internal/cmdline"
	"devtool/internal/report"
	"devtool/internal/words"
)

func checklistGuidesCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "guides",
		Usage:     "Check that how-to guides have the agreed shape, and that their links resolve",
		ArgsUsage: "[DIR]",
		Args:      []cmdline.Values{cmdline.Folders},
		Description: "DIR defaults to checklist.guides_dir, which is docs/workflows.\n\n" +
			cmdline.Examples("devtool checklist guides", "devtool checklist guides docs/how-to --format json"),
		Flags:  findingFlags(),
		Action: action(0, 1, checkGuides),
	}
}

func checkGuides(ctx context.Context, c *call) error {
	checked, err := c.app.CheckGuides(ctx, c.Arg(0))
	if err != nil {
		return err
	}
	found := report.Report{Findings: checked.Findings}
	if c.format() == report.MarkdownFormat {
		c.Out.Printf("%s", checked.Markdown())
		return c.verdict(found)
	}
	err = c.report(found)
	if c.format() == report.Text {
		c.Out.Printf("Checked %s: %s.\n", words.Count(checked.Guides, "guide"), words.Count(len(checked.Findings), "finding"))
	}
	return err
}
