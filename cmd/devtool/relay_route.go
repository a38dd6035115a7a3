package main

import (
	"context"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/ui"
)

func relayRouteCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "route",
		Usage:     "Route one message as if it came from the chat, and print the answer",
		ArgsUsage: "TEXT | -",
		Description: cmdline.Examples("devtool relay route list", "devtool relay route '@login run the tests'",
			"devtool relay route --json 'new docs: proofread the README'"),
		Flags:  []cli.Flag{jsonFlag()},
		Action: action(1, cmdline.AnyNumber, routeMessage),
	}
}

func routeMessage(ctx context.Context, c *call) error {
	if err := c.WantWhole(0); err != nil {
		return err
	}
	text, err := textArgument(ctx, c.In, strings.Join(c.Args, " "))
	if err != nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		return c.UsageError("the message is empty")
	}
	r, err := c.app.Relay(ctx)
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
		return errs.Exit(status)
	}
	return err
}
