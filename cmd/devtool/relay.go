package main

import (
	"context"

	"devtool/internal/cmdline"
)

func relayCommands() []*cmdline.Command {
	return []*cmdline.Command{{
		Name:        "relay",
		Usage:       "Answer your agents from Telegram or iMessage",
		Description: cmdline.Examples("devtool relay serve", "devtool relay route '@login run the tests'", "devtool relay status"),
		Subcommands: []*cmdline.Command{relayServeCommand(), relayRouteCommand(), relayStatusCommand(), {
			Name: "work", Hidden: true, Usage: "Do one session's queued jobs", ArgsUsage: "KEY", Action: action(1, 1, workRelay),
		}},
	}}
}

func workRelay(ctx context.Context, c *call) error { return c.app.RunRelayJobs(ctx, c.Arg(0)) }
