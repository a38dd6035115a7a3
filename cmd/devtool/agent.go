package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/agent"
	"devtool/internal/relay"
)

func agentCommands() []*cli.Command {
	return []*cli.Command{{
		Name:  "agent",
		Usage: "List, start and resume sessions of codex, claude and copilot",
		Description: examples("devtool agent list", `devtool agent new --label login "fix the login test"`,
			"devtool agent setup claude"),
		Subcommands: []*cli.Command{agentListCommand(), agentNewCommand(), agentResumeCommand(), agentSetupCommand(), agentHookCommand()},
	}}
}

// sessions opens the user's agent sessions.
func (c *call) sessions(ctx context.Context) (*agent.Sessions, error) {
	client, err := c.configuredPanes(ctx)
	if err != nil {
		return nil, err
	}
	return relay.OpenSessions(c.loaded.Settings, client)
}
