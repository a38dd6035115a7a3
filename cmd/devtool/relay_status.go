package main

import (
	"context"
	"strings"
	"time"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/relay"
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
	r, err := c.app.Relay(ctx)
	if err != nil {
		return err
	}
	status, err := r.Status(ctx)
	if err != nil {
		return err
	}
	if c.flag.Bool("json") {
		return ui.WriteJSON(c.Out, status)
	}
	printRelayStatus(c.Out, status)
	return nil
}

func printRelayStatus(out *ui.Stream, status relay.Status) {
	if status.Running {
		transports := words.Safe(strings.Join(status.Transports, ", "))
		out.Printf("Relay:      running for %s as process %d (%s)\n", words.Age(time.Since(status.StartedAt)), status.PID, transports)
	} else {
		out.Printf("Relay:      not running\n")
	}
	out.Printf("Queue:      %d for agents, %d for the chat\n", status.Queue.ToAgents, status.Queue.ToChat)
	if choice := status.PendingChoice; choice != nil {
		out.Printf("Pending:    a choice of runtime for @%s\n", words.Safe(choice.Ref))
	}
	if last := status.LastError; last == nil {
		out.Printf("Last error: none\n")
	} else {
		out.Printf("Last error: %s ago: %s\n", words.Age(time.Since(last.At)), words.Safe(last.Message))
		if last.Hint != "" {
			out.Printf("Hint:       %s\n", words.Safe(last.Hint))
		}
	}
	out.Printf("Sessions:   %d\n", len(status.Sessions))
	if len(status.Sessions) > 0 {
		out.Printf("\n")
		printSessions(out, status.Sessions)
	}
}
