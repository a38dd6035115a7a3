package main

import (
	"context"

	"devtool/internal/agent"
	"devtool/internal/cmdline"
)

func agentHookCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "hook",
		Usage:     "Take one event from an agent; `agent setup` arranges the calls",
		ArgsUsage: "[RUNTIME] [EVENT] [JSON]",
		Args:      []cmdline.Values{cmdline.Words(agent.Names()...)},
		Description: "It reads the event from standard input, or from a last argument as codex's\n" +
			"notify gives it. It always exits with 0, and prints only to vouch for a paste.\n\n" +
			cmdline.Examples("devtool agent hook claude < event.json"),
		Action: action(0, cmdline.AnyNumber, runAgentHook),
	}
}

// runAgentHook takes its arguments in any order, and refuses none.
func runAgentHook(ctx context.Context, c *call) error {
	_ = printHookReply(c, c.app.RunAgentHook(ctx, c.Args, c.In)) // it exits with 0 whatever happens
	return nil
}
