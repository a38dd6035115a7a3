package main

import (
	"context"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"devtool/internal/ui"
)

func relayStatusCommand() *cli.Command {
	return &cli.Command{
		Name:        "status",
		Usage:       "Show the relay's sessions, its queue and its last error",
		Description: examples("devtool relay status", "devtool relay status --json"),
		Flags:       []cli.Flag{jsonFlag()},
		Action:      action(0, 0, showRelayStatus),
	}
}

func showRelayStatus(ctx context.Context, c *call) error {
	r, err := c.relay(ctx)
	if err != nil {
		return err
	}
	status, err := r.Status()
	if err != nil {
		return err
	}
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, status)
	}
	if status.Running {
		c.Out.Printf("Relay:      running for %s as process %d (%s)\n", ui.Age(time.Since(status.StartedAt)), status.PID, ui.Safe(strings.Join(status.Transports, ", ")))
	} else {
		c.Out.Printf("Relay:      not running\n")
	}
	c.Out.Printf("Queue:      %d for agents, %d for the chat\n", status.Queue.ToAgents, status.Queue.ToChat)
	if choice := status.PendingChoice; choice != nil {
		c.Out.Printf("Pending:    a choice of runtime for @%s\n", ui.Safe(choice.Ref))
	}
	if last := status.LastError; last == nil {
		c.Out.Printf("Last error: none\n")
	} else {
		c.Out.Printf("Last error: %s ago: %s\n", ui.Age(time.Since(last.At)), ui.Safe(last.Message))
		if last.Hint != "" {
			c.Out.Printf("Hint:       %s\n", ui.Safe(last.Hint))
		}
	}
	c.Out.Printf("Sessions:   %d\n", len(status.Sessions))
	if len(status.Sessions) > 0 {
		c.Out.Printf("\n")
		printSessions(c.Out, status.Sessions)
	}
	return nil
}
