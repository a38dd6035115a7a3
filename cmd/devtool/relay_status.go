package main

import (
	"context"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/ui"
	"devtool/internal/words"
)

func relayStatusCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "status",
		Usage:       "Show the relay's sessions, its queue and its last error",
		Description: cmdline.Examples("devtool relay status", "devtool relay status --json"),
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
		c.Out.Printf("Relay:      running for %s as process %d (%s)\n", words.Age(time.Since(status.StartedAt)), status.PID, words.Safe(strings.Join(status.Transports, ", ")))
	} else {
		c.Out.Printf("Relay:      not running\n")
	}
	c.Out.Printf("Queue:      %d for agents, %d for the chat\n", status.Queue.ToAgents, status.Queue.ToChat)
	if choice := status.PendingChoice; choice != nil {
		c.Out.Printf("Pending:    a choice of runtime for @%s\n", words.Safe(choice.Ref))
	}
	if last := status.LastError; last == nil {
		c.Out.Printf("Last error: none\n")
	} else {
		c.Out.Printf("Last error: %s ago: %s\n", words.Age(time.Since(last.At)), words.Safe(last.Message))
		if last.Hint != "" {
			c.Out.Printf("Hint:       %s\n", words.Safe(last.Hint))
		}
	}
	c.Out.Printf("Sessions:   %d\n", len(status.Sessions))
	if len(status.Sessions) > 0 {
		c.Out.Printf("\n")
		printSessions(c.Out, status.Sessions)
	}
	return nil
}
