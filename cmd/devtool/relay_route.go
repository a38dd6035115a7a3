package main

import (
	"context"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/ui"
)

func relayRouteCommand() *cli.Command {
	return &cli.Command{
		Name:      "route",
		Usage:     "Route one message as if it came from the chat, and print the answer",
		ArgsUsage: "TEXT | -",
		Description: examples("devtool relay route list", "devtool relay route '@login run the tests'",
			"devtool relay route --json 'new docs: proofread the README'"),
		Flags:  []cli.Flag{jsonFlag()},
		Action: action(1, anyNumber, routeMessage),
	}
}

func routeMessage(ctx context.Context, c *call) error {
	if err := c.wantWhole(0); err != nil {
		return err
	}
	text, err := c.textArgument(ctx, strings.Join(c.args, " "))
	if err != nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		return c.usageError("the message is empty")
	}
	r, err := c.relay(ctx)
	if err != nil {
		return err
	}
	answer, err := r.Route(ctx, text)
	if err != nil {
		return err
	}
	if c.flag.Bool("json") {
		err = ui.WriteJSON(c.Out, answer)
	} else {
		printLines(c.Out, answer.Tag()+answer.Text)
	}
	if status := answer.ExitStatus(); err == nil && status != 0 {
		return ui.Exit(status)
	}
	return err
}
