package main

import (
	"context"
	"encoding/json"

	"devtool/internal/agent"
	"devtool/internal/cmdline"
)

func agentGuardCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "guard",
		Usage:     "Judge one tool call or prompt; `agent setup --guard` arranges the calls",
		ArgsUsage: "RUNTIME",
		Args:      []cmdline.Values{cmdline.Words(agent.Names()...)},
		Description: "It reads the event from standard input, and prints a denial or a warning as the\n" +
			"runtime's JSON. It prints nothing for ordinary work, and exits with 0.\n\n" +
			cmdline.Examples("devtool agent guard claude < event.json"),
		Action: action(1, 1, guardAgent),
	}
}

func guardAgent(ctx context.Context, c *call) error {
	return printHookReply(c, c.app.GuardAgent(ctx, c.Arg(0), c.In))
}

func printHookReply(c *call, reply agent.HookReply) error {
	if reply == (agent.HookReply{}) {
		return nil
	}
	encoder := json.NewEncoder(c.Out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(reply)
}
