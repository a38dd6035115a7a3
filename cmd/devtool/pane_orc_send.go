package main

import (
	"cmp"
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/words"
)

func orcSendCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "send",
		Usage:     "Send a message, wait for the turn to end, and print what appeared",
		ArgsUsage: "TARGET [TEXT]",
		Args:      []cmdline.Values{paneTargets},
		Description: "A turn ends when the program is back at its prompt, or asks for input.\n\n" +
			cmdline.Examples(`devtool pane orc send bd-42 "run the tests" -t 600000`),
		Flags: targetFlags(
			timeoutFlag("stop waiting after `MS` milliseconds"),
			&cli.BoolFlag{Name: "no-wait", Usage: "return once the message is sent"},
			messageFileFlag(), forceSendFlag(),
		),
		Action: paneAction(1, 2, takeTurn),
	}
}

func takeTurn(ctx context.Context, c *call) error {
	if c.flag.Bool("no-wait") {
		return sendToPane(ctx, c)
	}
	target, message, err := messageAndTarget(ctx, c)
	if err != nil {
		return err
	}
	turn, err := target.Converse(ctx, message, timeoutOf(c.flag))
	if err := cmp.Or(printPaneLines(c.Out, turn.Output), err); err != nil {
		return err
	}
	c.Err.Printf("✅ Turn ended in %s: %s\n", words.Safe(target.String()), words.Safe(describePaneStatus(turn.Status)))
	return nil
}
