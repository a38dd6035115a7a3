package main

import (
	"context"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"devtool/internal/ui"
)

func redactScanCommand() *cli.Command {
	return &cli.Command{
		Name:      "scan",
		Usage:     "Report the secrets in a repository's files, or in any folder",
		ArgsUsage: "[PATH...]",
		Description: examples("devtool redact scan", "devtool redact scan ~/notes --format json",
			"devtool redact scan --write-baseline   # accept today's findings"),
		Flags: append(findingFlags(), baselineFlag(),
			&cli.BoolFlag{Name: "write-baseline", Usage: "accept every finding by writing the baseline"}),
		Action: action(0, anyNumber, redactScan),
	}
}

func baselineFlag() cli.Flag {
	return &cli.StringFlag{Name: "baseline", Usage: "`FILE` of accepted findings, in place of redact.baseline"}
}

// applyBaselineFlag lays --baseline over the configuration.
func (c *call) applyBaselineFlag(ctx context.Context) error {
	cfg, err := c.config(ctx)
	if err == nil && c.flag.IsSet("baseline") {
		cfg.Redact.Baseline, err = filepath.Abs(c.flag.String("baseline"))
		cfg.Personal.Redact.Baseline = cfg.Redact.Baseline
	}
	return err
}

func redactScan(ctx context.Context, c *call) error {
	if err := c.applyBaselineFlag(ctx); err != nil {
		return err
	}
	r, err := c.redactor(ctx)
	if err != nil {
		return err
	}
	stop := c.scanning(r)
	defer stop()
	if !c.flag.Bool("write-baseline") {
		result, err := r.Scan(ctx, c.args)
		if stop(); err != nil {
			return err
		}
		return c.reportScan(result, ui.Count(result.Files, "file"))
	}
	name, accepted, err := r.WriteBaseline(ctx, c.args)
	if stop(); err == nil {
		c.Err.Printf("Accepted %s in %s.\n", ui.Count(accepted, "match", "matches"), ui.Safe(name))
	}
	return err
}
