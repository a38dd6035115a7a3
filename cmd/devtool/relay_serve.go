package main

import (
	"context"

	"devtool/internal/cmdline"
)

func relayServeCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "serve",
		Usage: "Pass notifications to the chat and replies to the agents, until stopped",
		Description: "It needs a transport with an allowlist, under [relay.telegram] or\n[relay.imessage] in your own configuration.\n\n" +
			cmdline.Examples("devtool relay serve", "devtool relay serve -C ~/src/app   # new sessions start there"),
		Action: action(0, 0, serveRelay),
	}
}

func serveRelay(ctx context.Context, c *call) error { return c.app.ServeRelay(ctx) }
