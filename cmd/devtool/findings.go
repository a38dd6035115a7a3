package main

import (
	"os"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/report"
)

// findingFlags are the flags of every command that has findings.
func findingFlags() []cli.Flag {
	return []cli.Flag{
		cmdline.ChoiceFlag("format", "output `FORMAT`", "", report.Formats()...),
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

func (c *call) failOn() report.FailOn { return report.FailOn(c.flag.String("fail-on")) }

// verdict turns a report into the command's exit status.
func (c *call) verdict(r report.Report) error {
	switch {
	case r.Incomplete:
		return errs.Exit(errs.ExitFailed)
	case c.failOn().Fails(r.Findings):
		return errs.Exit(errs.ExitRefused)
	}
	return nil
}

// report prints r in the chosen format and returns the verdict.
func (c *call) report(r report.Report) error {
	r.Tool, r.FailOn = c.CalledAs(), c.failOn()
	if err := r.Write(c.Out, c.format()); err != nil {
		return err
	}
	return c.verdict(r)
}
