package main

import (
	"context"

	"devtool/internal/app"
	"devtool/internal/cmdline"
)

func agentCommands() []*cmdline.Command {
	return []*cmdline.Command{{
		Name:  "agent",
		Usage: "List, start and resume sessions of codex, claude and copilot",
		Description: cmdline.Examples("devtool agent list", `devtool agent new --label login "fix the login test"`,
			"devtool agent setup claude"),
		Subcommands: []*cmdline.Command{
			agentListCommand(), agentNewCommand(), agentResumeCommand(), agentSetupCommand(), agentHookCommand(), agentGuardCommand(),
		},
	}}
}

// sessionRefs completes a session.
func sessionRefs(ctx context.Context, line *cmdline.Line) (found []cmdline.Candidate, err error) {
	sessions, err := completionApp(line).Sessions(ctx, app.PaneOptions{})
	if err != nil {
		return nil, err
	}
	known, err := sessions.Known()
	for _, session := range known {
		found = append(found, cmdline.Candidate{Word: session.Ref, Description: session.Runtime + " in " + session.Dir})
	}
	return found, err
}
