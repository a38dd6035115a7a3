package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"devtool/checklists"
	"devtool/internal/report"
	"devtool/internal/ui"
)

func checklistGuidesCommand() *cli.Command {
	return &cli.Command{
		Name:      "guides",
		Usage:     "Check that how-to guides have the agreed shape, and that their links resolve",
		ArgsUsage: "[DIR]",
		Description: "DIR defaults to checklist.guides_dir, which is docs/workflows.\n\n" +
			examples("devtool checklist guides", "devtool checklist guides docs/how-to --format json"),
		Flags:  findingFlags("markdown"),
		Action: action(0, 1, checkGuides),
	}
}

func checkGuides(ctx context.Context, c *call) error {
	cfg, err := c.config(ctx)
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
	if repo, _ := c.optionalRepo(ctx); repo != nil && repo.Root != "" { // config has reported any error
		opts.Root = repo.Root
	}
	switch dir := c.arg(0); {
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
		c.Out.Printf("Checked %s: %s.\n", ui.Count(checked.Guides, "guide"), ui.Count(len(checked.Findings), "finding"))
	}
	return err
}
