package main

import (
	"context"
	"time"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/words"
)

func orcApproveCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "approve",
		Usage:     "Answer a permission dialog with its one-time yes",
		ArgsUsage: "TARGET",
		Args:      []cmdline.Values{paneTargets},
		Description: "It presses nothing unless it recognises the dialog, and waits for it to clear.\n\n" +
			cmdline.Examples("devtool pane orc approve bd-42", "devtool pane orc approve bd-42 --deny"),
		Flags: targetFlags(
			&cli.BoolFlag{Name: "deny", Usage: "refuse the request instead"},
			&cli.StringFlag{Name: "id", Usage: "answer only the dialog with this `ID`, from status --json"},
		),
		Action: paneAction(1, 1, approveDialog),
	}
}

func approveDialog(ctx context.Context, c *call) error {
	if c.flag.IsSet("id") && c.flag.String("id") == "" {
		return c.UsageError("--id is empty")
	}
	target, err := findTarget(ctx, c)
	if err != nil {
		return err
	}
	answeredAt := time.Now()
	dialog, err := target.Answer(ctx, c.flag.String("id"), !c.flag.Bool("deny"))
	if err != nil {
		return err
	}
	c.app.NoteInput(ctx, target, answeredAt)
	_, _ = target.Status(ctx) // for the name of its window
	verb := "Approved"
	if c.flag.Bool("deny") {
		verb = "Denied"
	}
	printDone(c.Out, verb+` "`+words.Safe(dialog.Title)+`" in`, target)
	return nil
}
