package main

import (
	"context"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/redact"
)

func redactScanCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "scan",
		Usage:       "Report the secrets in a repository's files, or in any folder",
		ArgsUsage:   "[PATH...]",
		Args:        []cmdline.Values{cmdline.Files},
		RepeatsLast: true,
		Description: cmdline.Examples("devtool redact scan", "devtool redact scan ~/notes --format json",
			"devtool redact scan --write-baseline   # accept today's findings"),
		Flags: append(findingFlags(), baselineFlag(),
			&cli.BoolFlag{Name: "write-baseline", Usage: "accept the findings by writing the baseline, but for values that were redacted here"}),
		Action: action(0, cmdline.AnyNumber, redactScan),
	}
}

func baselineFlag() cli.Flag {
	return cmdline.Completing(cmdline.Files, &cli.StringFlag{
		Name: "baseline", Usage: "`FILE` of accepted findings, in place of redact.baseline",
	})
}

// applyBaselineFlag lays --baseline over the configuration.
func applyBaselineFlag(ctx context.Context, c *call) error {
	cfg, err := c.app.Config(ctx)
	if err == nil && c.flag.IsSet("baseline") {
		cfg.Redact.Baseline, err = filepath.Abs(c.flag.String("baseline"))
		cfg.Personal.Redact.Baseline = cfg.Redact.Baseline
	}
	return err
}

func redactScan(ctx context.Context, c *call) error {
	if err := applyBaselineFlag(ctx, c); err != nil {
		return err
	}
	r, err := c.app.Checker(ctx)
	if err != nil {
		return err
	}
	stop := c.app.Scanning(r)
	defer stop()
	if !c.flag.Bool("write-baseline") {
		result, err := r.Scan(ctx, c.Args)
		stop()
		if err != nil {
			return err
		}
		return reportScan(c, result, words.Count(result.Files, "file"))
	}
	written, err := r.AcceptFindings(ctx, c.Args)
	stop()
	if err != nil {
		return err
	}
	return reportBaseline(c, written)
}

func reportBaseline(c *call, written redact.BaselineResult) error {
	err := report.Report{Tool: c.CalledAs(), Findings: written.Findings, FailOn: report.FailOnNever}.Write(c.Out, c.format())
	c.Err.Printf("Accepted %s in %s.\n", words.Count(written.Entries, "match", "matches"), words.Safe(written.File))
	return err
}
