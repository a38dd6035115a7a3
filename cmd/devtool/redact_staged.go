package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/redact"
)

func redactStagedCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "staged",
		Usage: "Replace the matches in what is staged; the pre-commit hook does this",
		Description: "The values are kept, and stay in the working files.\n\n" +
			cmdline.Examples("devtool redact staged", "devtool redact staged --check", "devtool redact staged --diff"),
		Flags: append(findingFlags(),
			&cli.BoolFlag{Name: "check", Usage: "report the matches and change nothing"},
			&cli.BoolFlag{Name: "diff", Usage: "preview the change with the values masked, and change nothing"}),
		Action: action(0, 0, redactStaged),
	}
}

func redactStaged(ctx context.Context, c *call) error {
	r, err := c.repoChecker(ctx)
	if err != nil {
		return err
	}
	stop := c.scanning(r)
	result, err := r.Staged(ctx, redact.StagedOptions{Check: c.flag.Bool("check"), Diff: c.flag.Bool("diff")})
	if stop(); err != nil {
		return err
	}
	if c.format() == report.Text {
		c.Out.Printf("%s", result.Diff)
	} else {
		c.Err.Printf("%s", result.Diff)
	}
	err = c.reportResult(result.Result)
	c.explainRedaction(result)
	return err
}

func (c *call) explainRedaction(result redact.StagedResult) {
	if result.Redacted == 0 {
		return
	}
	redacted := "devtool: redacted " + words.Count(result.Redacted, "match", "matches")
	if result.Applied {
		c.Err.Printf("%s, in your working files too.\n", redacted)
		c.Hintf("`devtool redact restore` puts the values back there")
	} else {
		c.Err.Printf("%s; your working files keep the real values.\n", redacted)
	}
	c.Hintf("if one is no secret, `devtool redact allow FILE:LINE` lets it be committed as it is")
}
