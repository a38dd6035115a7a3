package main

import (
	"context"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/report"
	"devtool/internal/run"
	"devtool/internal/words"
	"devtool/redact"
)

func redactAllowCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "allow",
		Usage:     "Let a match that is no secret be committed as it is",
		ArgsUsage: "FILE[:LINE]",
		Args:      []cmdline.Values{cmdline.Files},
		Description: "It also works after the match was redacted. A match of a built-in or team rule\n" +
			"is added to the baseline, so that teammates and CI accept it too.\n\n" +
			cmdline.Examples("devtool redact allow docs/api.md:12", "devtool redact allow testdata/key.pem --yes"),
		Flags:  []cli.Flag{yesFlag()},
		Action: action(1, 1, redactAllow),
	}
}

func redactAllow(ctx context.Context, c *call) error {
	r, err := c.app.ValueWriter(ctx)
	if err != nil {
		return err
	}
	options := redact.AllowOptions{Confirm: func(findings []report.Finding) error {
		if err := (report.Report{Findings: findings}).Write(c.Out, report.Text); err != nil {
			return err
		}
		return c.confirm(ctx, "Everyone who can read the repository will see this. Allow it?")
	}}
	options.File, options.Line = splitLine(c.Arg(0))
	allowed, err := r.Allow(ctx, options)
	if err != nil {
		return err
	}
	if allowed.Restored {
		printPaths(c.Out, "Restored", []string{allowed.File})
	}
	printPaths(c.Out, "Staged", allowed.Staged)
	if slices.Contains(allowed.Staged, allowed.File) {
		c.Hintf("now commit")
	} else {
		c.Hintf("now `git add %s` and commit", words.Safe(run.Quote(options.File)))
	}
	return nil
}

// splitLine reads FILE:LINE, unless a file has that very name.
func splitLine(place string) (file string, line int) {
	colon := strings.LastIndexByte(place, ':')
	line, err := strconv.Atoi(place[colon+1:])
	if _, statErr := os.Lstat(place); statErr == nil || colon < 0 || err != nil || line < 1 {
		return place, 0
	}
	return place[:colon], line
}
