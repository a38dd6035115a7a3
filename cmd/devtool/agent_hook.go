package main

import (
	"context"
	"slices"
	"strings"

	"devtool/internal/agent"
	"devtool/internal/app"
	"devtool/internal/cmdline"
)

func agentHookCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "hook",
		Usage:     "Take one event from an agent; `agent setup` arranges the calls",
		ArgsUsage: "[RUNTIME] [EVENT] [JSON]",
		Args:      []cmdline.Values{cmdline.Words(agent.Names()...)},
		Description: "It reads the event from standard input, or from a last argument as codex's\n" +
			"notify gives it. It prints nothing to stdout and always exits with 0.\n\n" +
			cmdline.Examples("devtool agent hook claude < event.json"),
		Action: action(0, cmdline.AnyNumber, runAgentHook),
	}
}

// runAgentHook takes its arguments in any order, and refuses none.
func runAgentHook(ctx context.Context, c *call) error {
	hook := app.AgentHookCall{Input: c.In}
	for _, arg := range c.Args {
		switch {
		case strings.HasPrefix(arg, "{"):
			hook.JSON = []byte(arg)
		case slices.Contains(agent.Names(), arg):
			hook.Runtime = arg
		default:
			hook.Event = arg
		}
	}
	c.app.RunAgentHook(ctx, hook)
	return nil
}
