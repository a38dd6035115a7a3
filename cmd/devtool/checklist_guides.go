package main

import (
	"context"
	"os"
	"path/filepath"

	"devtool/checklists"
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
		Flags:  findingFlags("markdown"),
		Action: action(0, 1, checkGuides),
	}
}

func checkGuides(ctx context.Context, c *call) error {
	cfg, err := c.app.Config(ctx)
	if err != nil {
		return err
	}
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here) // as the repository's root is
	}
	if err != nil {
		return err
	}
	opts := checklists.GuideOptions{Root: here, Config: cfg.Checklist}
	if repo, _ := c.app.OptionalRepo(ctx); repo != nil && repo.Root != "" { // config has reported any error
		opts.Root = repo.Root
	}
	switch dir := c.Arg(0); {
	case dir == "":
		opts.Dir = filepath.Join(opts.Root, cfg.Checklist.GuidesDir)
	case filepath.IsAbs(dir):
		opts.Dir = filepath.Clean(dir)
	default:
		opts.Dir = filepath.Join(here, dir)
	}
	checked, err := checklists.Guides(opts)
	if err != nil {
		return err
	}
	found := report.Report{Findings: checked.Findings}
	if c.format() == "markdown" {
		c.Out.Printf("%s", checked.Markdown())
		return c.verdict(found)
	}
	err = c.report(found)
	if c.format() == report.Text {
		c.Out.Printf("Checked %s: %s.\n", words.Count(checked.Guides, "guide"), words.Count(len(checked.Findings), "finding"))
	}
	return err
}
