package main

import (
	"os"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/report"
	"devtool/internal/ui"
)

// findingFlags are the flags of every command that has findings. more names
// the formats that this one adds.
func findingFlags(more ...string) []cli.Flag {
	return []cli.Flag{
		choiceFlag("format", "output `FORMAT`", "", append([]string{"text", "json", "sarif", "github"}, more...)...),
		choiceFlag("fail-on", "least `SEVERITY` that exits 1", "error", "error", "warning", "never"),
	}
}

// choiceFlag is a string flag that takes one of choices.
func choiceFlag(name, usage, fallback string, choices ...string) cli.Flag {
	list := strings.Join(choices, ", ")
	return &cli.StringFlag{Name: name, Usage: usage + ": " + list, Value: fallback,
		Action: func(_ *cli.Context, value string) error {
			if !slices.Contains(choices, value) {
				return ui.Errorf("--%s cannot be %q", name, value).WithHint("choose one of %s", list)
			}
			return nil
		}}
}

// format is --format, or the default for where we run.
func (c *call) format() report.Format {
	switch {
	case c.flag.String("format") != "":
		return report.Format(c.flag.String("format"))
	case os.Getenv("GITHUB_ACTIONS") == "true":
		return report.GitHub
	}
	return report.Text
}

// verdict turns a report into the command's exit status.
func (c *call) verdict(r report.Report) error {
	switch {
	case r.Incomplete:
		return ui.Exit(ui.ExitFailed)
	case report.FailOn(c.flag.String("fail-on")).Fails(r.Findings):
		return ui.Exit(ui.ExitRefused)
	}
	return nil
}

// report prints r in the chosen format and returns the verdict.
func (c *call) report(r report.Report) error {
	r.Tool = c.calledAs()
	if err := r.Write(c.Out, c.format()); err != nil {
		return err
	}
	return c.verdict(r)
}
