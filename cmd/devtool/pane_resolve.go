package main

import (
	"context"

	"devtool/internal/cmdline"
	"devtool/internal/ui"
	"devtool/internal/words"
)

func paneResolveCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "resolve",
		Usage:       "Show which pane a target names, changing nothing",
		ArgsUsage:   "TARGET",
		Args:        []cmdline.Values{paneTargets},
		Description: targetHelp + cmdline.Examples("devtool pane resolve bd-42:1 --json", "devtool pane resolve genie:OMNI --debug"),
		Flags:       targetFlags(jsonFlag()),
		Action:      paneAction(1, 1, resolvePane),
	}
}

func resolvePane(ctx context.Context, c *call) error {
	client, err := c.app.Panes(paneOptions(c))
	if err != nil {
		return err
	}
	target, err := client.Resolve(ctx, c.Arg(0))
	if err != nil {
		return err
	}
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, newTargetJSON(target))
	}
	c.Out.Printf("%s, resolved via %s\n", words.Safe(target.String()), target.Via)
	return nil
}
