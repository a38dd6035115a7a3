package main

import (
	"context"
	"encoding/json"
	"time"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/pane"
	"devtool/internal/words"
)

func orcWatchCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "watch",
		Usage:       "Print each change of a pane's state, until it is gone or Ctrl-C",
		ArgsUsage:   "TARGET",
		Args:        []cmdline.Values{paneTargets},
		Description: stateHelp + cmdline.Examples("devtool pane orc watch bd-42 --json"),
		Flags:       targetFlags(&cli.BoolFlag{Name: "json", Usage: "print one JSON object on each line"}),
		Action:      paneAction(1, 1, watchPane),
	}
}

func watchPane(ctx context.Context, c *call) error {
	target, err := observedTarget(ctx, c, c.Arg(0))
	if err != nil {
		return err
	}
	return untilInterrupted(target.Watch(ctx, func(status pane.Status) error {
		if c.flag.Bool("json") {
			return json.NewEncoder(c.Out).Encode(struct {
				Time time.Time `json:"time"`
				targetJSON
				paneStatusJSON
			}{time.Now().UTC().Truncate(time.Millisecond), newTargetJSON(target), newPaneStatusJSON(status)})
		}
		c.Out.Printf("%s %s: %s\n", time.Now().Format(time.TimeOnly), words.Safe(target.String()), words.Safe(describePaneStatus(status)))
		return c.Out.Failure()
	}))
}
