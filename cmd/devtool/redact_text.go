package main

import (
	"context"
	"os"
	"path/filepath"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/redact"
)

func redactTextCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "text",
		Usage:       "Copy standard input to standard output, redacted",
		Description: cmdline.Examples("devtool redact text < build.log", `echo EMP-123456 | devtool redact text --pattern 'EMP-\d+'`),
		Flags: []cli.Flag{
			cmdline.Completing(cmdline.Files, &cli.StringFlag{
				Name: "path", Usage: "treat the text as this `FILE`, for its format and its patterns",
			}),
			&cli.StringFlag{Name: "pattern", Usage: "try this `REGEX` alone, without saving it"},
		},
		Action: action(0, 0, redactText),
	}
}

func redactText(ctx context.Context, c *call) (err error) {
	var r *redact.Redactor
	if c.flag.IsSet("pattern") {
		r, err = redact.Trying(c.flag.String("pattern"))
	} else {
		r, err = c.app.Checker(ctx)
	}
	if err != nil {
		return err
	}
	// Nothing cancels a read of standard input, and nothing here needs cleaning up.
	stop := context.AfterFunc(ctx, func() { os.Exit(exitStatus(c.Terminal, ctx.Err())) })
	defer stop()
	return r.Filter(ctx, c.Out, c.In, filepath.ToSlash(c.flag.String("path")))
}
