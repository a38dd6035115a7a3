package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/report"
	"devtool/redact"
)

func redactStagedCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "staged",
		Usage: "Replace the matches in what is staged; the pre-commit hook does this",
		Description: "The values are kept, and stay in the working files.\n\n" +
			cmdline.Examples("devtool redact staged", "devtool redact staged --check", "devtool redact staged --diff", "devtool redact staged --likely"),
		Flags: append(findingFlags(), likelyFlag(),
			&cli.BoolFlag{Name: "check", Usage: "report the matches and change nothing"},
			&cli.BoolFlag{Name: "diff", Usage: "preview the change with the values masked, and change nothing"}),
		Action: action(0, 0, redactStaged),
	}
}

func likelyFlag() cli.Flag {
	return &cli.BoolFlag{Name: "likely", Usage: "redact likely secrets too, whatever redact.likely says"}
}

func redactStaged(ctx context.Context, c *call) error {
	r, err := c.app.RepoChecker(ctx)
	if err != nil {
		return err
	}
	r.RedactLikely = c.flag.Bool("likely")
	stop := c.app.Scanning(r)
	result, err := r.Staged(ctx, redact.StagedOptions{Check: c.flag.Bool("check"), Diff: c.flag.Bool("diff")})
	stop()
	if err != nil {
		return err
	}
	if c.format() == report.Text {
		c.Out.Printf("%s", result.Diff)
	} else {
		c.Err.Printf("%s", result.Diff)
	}
	err = reportResult(c, result.Result)
	c.app.ExplainRedaction(result)
	return err
}
