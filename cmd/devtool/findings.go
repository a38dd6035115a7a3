package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/report"
)

// findingFlags are the flags of every command that has findings. more names
// the formats that this one adds.
func findingFlags(more ...string) []cli.Flag {
	return []cli.Flag{
		cmdline.ChoiceFlag("format", "output `FORMAT`", "", append([]string{"text", "json", "sarif", "github"}, more...)...),
		cmdline.ChoiceFlag("fail-on", "least `SEVERITY` that exits 1", "error", "error", "warning", "never"),
	}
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
		return errs.Exit(errs.ExitFailed)
	case report.FailOn(c.flag.String("fail-on")).Fails(r.Findings):
		return errs.Exit(errs.ExitRefused)
	}
	return nil
}

// report prints r in the chosen format and returns the verdict.
func (c *call) report(r report.Report) error {
	r.Tool = c.CalledAs()
	if err := r.Write(c.Out, c.format()); err != nil {
		return err
	}
	return c.verdict(r)
}
