package main

import (
	"context"
	"fmt"
	"strings"

	"devtool/internal/cmdline"
	"devtool/internal/pane"
	"devtool/internal/words"
)

func paneKillCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "kill",
		Usage:       "Close a worker's own panes and forget it",
		ArgsUsage:   "ID",
		Args:        []cmdline.Values{workerIDs},
		Description: "It asks first, unless the panes are dead already.\n\n" + cmdline.Examples("devtool pane kill bd-42 -y"),
		Flags:       paneFlags(yesFlag()),
		Action:      paneAction(1, 1, killWorker),
	}
}

func killWorker(ctx context.Context, c *call) error {
	client, err := c.app.Panes(paneOptions(c))
	if err != nil {
		return err
	}
	removal, err := client.Kill(ctx, c.Arg(0), func(r pane.Removal) error {
		return c.confirm(ctx, fmt.Sprintf("Close worker %s (%s)?", r.Worker.ID, describePanes(r.Close)))
	})
	if err != nil {
		return err
	}
	for _, shared := range removal.Shared {
		c.Warnf("pane %s stays open, since another worker has it too", shared.Pane.ID)
	}
	if len(removal.Close) == 0 {
		c.Out.Printf("✅ Forgot %s; it had no pane of its own left\n", words.Safe(removal.Worker.ID))
	} else {
		c.Out.Printf("✅ Killed %s (%s)\n", words.Safe(removal.Worker.ID), words.Safe(describePanes(removal.Close)))
	}
	return nil
}

func describePanes(targets []*pane.Target) string {
	var ids []string
	for _, t := range targets {
		ids = append(ids, "pane "+t.Pane.ID)
	}
	return strings.Join(ids, ", ") + ", session " + targets[0].Pane.Session
}
