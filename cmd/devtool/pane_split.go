package main

import (
	"context"

	"devtool/internal/cmdline"
	"devtool/internal/ui"
	"devtool/internal/words"
)

func paneSplitCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "split",
		Usage:     "Open a shell next to a pane, and give it an address",
		ArgsUsage: "TARGET [h|v]",
		Args:      []cmdline.Values{paneTargets, cmdline.Words("h", "v")},
		Description: "As in tmux, h puts the new pane at the side and v, the default, below.\n\n" +
			cmdline.Examples("devtool pane split bd-42", "devtool pane split bd-42 h -d ../api"),
		Flags:  targetFlags(dirFlag("the target's"), jsonFlag()),
		Action: paneAction(1, 2, splitPane),
	}
}

func splitPane(ctx context.Context, c *call) error {
	beside := false
	switch c.Arg(1) {
	case "h", "horizontal":
		beside = true
	case "", "v", "vertical":
	default:
		return c.UsageError("the direction is h or v, not %q", c.Arg(1))
	}
	target, err := findTarget(ctx, c)
	if err != nil {
		return err
	}
	split, err := c.app.SplitPane(ctx, target, beside, c.flag.String("dir"))
	if err != nil {
		return err
	}
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, newTargetJSON(split))
	}
	c.Out.Printf("✅ Pane split. Address: %s\n", words.Safe(split.Name))
	return nil
}
