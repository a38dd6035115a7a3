package main

import (
	"cmp"
	"context"
	"errors"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/pane"
	"devtool/internal/ui"
	"devtool/internal/words"
)

func orcSendCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "send",
		Usage:     "Send a message, wait for the turn to end, and print what appeared",
		ArgsUsage: "TARGET [TEXT]",
		Args:      []cmdline.Values{paneTargets},
		Description: "A turn ends when the program is back at its prompt, or asks for input.\n\n" +
			cmdline.Examples(`devtool pane orc send bd-42 "run the tests" -t 10m`),
		Flags: targetFlags(
			timeoutFlag("stop waiting after `TIME`", defaultTimeout),
			&cli.BoolFlag{Name: "no-wait", Usage: "return once the message is sent"},
			messageFileFlag(), forceSendFlag(), jsonFlag(),
		),
		Action: paneAction(1, 2, takeTurn),
	}
}

func takeTurn(ctx context.Context, c *call) error {
	if c.flag.Bool("no-wait") {
		return sendToPane(ctx, c)
	}
	timeout, err := timeoutOf(c)
	if err != nil {
		return err
	}
	target, message, err := messageAndTarget(ctx, c)
	if err != nil {
		return err
	}
	turn, err := target.Converse(ctx, message, timeout)
	if c.flag.Bool("json") && (err == nil || errors.Is(err, pane.ErrTimeout)) {
		return writeTurnJSON(c, target, turn, err)
	}
	if err := cmp.Or(printPaneLines(c.Out, turn.Output), err); err != nil {
		return err
	}
	c.Err.Printf("✅ Turn ended in %s: %s\n", words.Safe(target.String()), words.Safe(describePaneStatus(turn.Status)))
	return nil
}

// writeTurnJSON gives the output so far after a time-out too.
func writeTurnJSON(c *call, target *pane.Target, turn pane.Turn, timedOut error) error {
	err := ui.WriteJSON(c.Out, struct {
		targetJSON
		paneStatusJSON
		Output []string `json:"output"`
		refusalJSON
	}{newTargetJSON(target), newPaneStatusJSON(turn.Status), append([]string{}, turn.Output...), refusalJSON{newErrorJSON(timedOut)}})
	if timedOut != nil {
		return answeredError{timedOut}
	}
	return err
}
