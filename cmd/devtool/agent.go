package main

import (
	"context"

	"devtool/internal/agent"
	"devtool/internal/cmdline"
	"devtool/internal/relay"
)

func agentCommands() []*cmdline.Command {
	return []*cmdline.Command{{
		Name:  "agent",
		Usage: "List, start and resume sessions of codex, claude and copilot",
		Description: cmdline.Examples("devtool agent list", `devtool agent new --label login "fix the login test"`,
			"devtool agent setup claude"),
		Subcommands: []*cmdline.Command{agentListCommand(), agentNewCommand(), agentResumeCommand(), agentSetupCommand(), agentHookCommand()},
	}}
}

// sessions opens the user's agent sessions.
func (c *call) sessions(ctx context.Context) (*agent.Sessions, error) {
	client, err := c.configuredPanes(ctx)
	if err != nil {
		return nil, err
	}
	cfg, err := c.paneConfig(ctx)
	if err != nil {
		return nil, err
	}
	return relay.OpenSessions(cfg.Settings, client)
}

// sessionRefs completes a session.
func sessionRefs(ctx context.Context, line *cmdline.Line) (found []cmdline.Candidate, err error) {
	sessions, err := completionCall(line).sessions(ctx)
	if err != nil {
		return nil, err
	}
	known, err := sessions.Known()
	for _, session := range known {
		found = append(found, cmdline.Candidate{Word: session.Ref, Description: session.Runtime + " in " + session.Dir})
	}
	return found, err
}
