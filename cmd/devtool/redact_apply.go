package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
)

func redactApplyCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "apply",
		Usage:       "Write placeholders to the working files that hold a match",
		ArgsUsage:   "[PATH...]",
		Args:        []cmdline.Values{cmdline.Files},
		RepeatsLast: true,
		Description: "It takes the files that differ from HEAD or were redacted.\n`devtool redact restore` undoes it.\n\n" +
			cmdline.Examples("devtool redact apply", "devtool redact apply docs/"),
		Flags:  append(findingFlags(), likelyFlag()),
		Action: action(0, cmdline.AnyNumber, redactApply),
	}
}

func redactApply(ctx context.Context, c *call) error {
	r, err := c.app.RepoChecker(ctx)
	if err != nil {
		return err
	}
	r.RedactLikely = c.flag.Bool("likely")
	result, err := r.Apply(ctx, c.Args)
	if err != nil {
		return err
	}
	if err := reportResult(c, result); err != nil {
		return err
	}
	if len(result.Findings) == 0 {
		c.Err.Printf("No changed working file has a match.\n")
	} else {
		c.Hintf("`devtool redact restore` puts the values back")
	}
	return nil
}

func redactRestoreCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "restore",
		Usage:       "Fill the placeholders in the working files with the values that were kept",
		ArgsUsage:   "[PATH...]",
		Args:        []cmdline.Values{cmdline.Files},
		RepeatsLast: true,
		Description: "A placeholder whose value is not certain is left, and named.\n\n" +
			cmdline.Examples("devtool redact restore", "devtool redact restore --aside .env"),
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "aside", Usage: "write each file's original, or its values, as FILE.original instead"}},
		Action: action(0, cmdline.AnyNumber, redactRestore),
	}
}

func redactRestore(ctx context.Context, c *call) error {
	r, err := c.app.ValueWriter(ctx)
	if err != nil {
		return err
	}
	result, err := r.RestoreValues(ctx, c.Args, c.flag.Bool("aside"))
	verb := "Restored"
	if c.flag.Bool("aside") {
		verb = "Wrote"
	}
	printPaths(c.Out, verb, result.Written)
	c.app.Events.Findings(result.Left)
	for _, failure := range result.Failures {
		c.PrintError(failure)
	}
	switch {
	case err != nil:
		return err
	case result.Failures != nil:
		return errs.Exit(errs.ExitFailed)
	case result.Written == nil:
		c.Err.Printf("There is nothing to restore.\n")
	}
	return nil
}
