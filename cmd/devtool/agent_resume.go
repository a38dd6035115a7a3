package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
)

func agentResumeCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "resume",
		Usage:       "Reopen a session in a registered pane, or add one turn without a pane",
		ArgsUsage:   "REF [PROMPT | -]",
		Args:        []cmdline.Values{sessionRefs},
		Description: cmdline.Examples("devtool agent resume login", `devtool agent resume 4f2a9c --headless "and now the docs"`),
		Flags:       append(sessionRunFlags(), &cli.BoolFlag{Name: "force", Usage: "resume it even though it is running"}),
		Action:      action(1, 2, resumeSession),
	}
}

func resumeSession(ctx context.Context, c *call) error {
	options, err := sessionRunOptions(ctx, c, c.Arg(1))
	if err != nil {
		return err
	}
	result, err := c.app.ResumeSession(ctx, c.Arg(0), c.flag.Bool("force"), options)
	if err != nil {
		return err
	}
	return printSessionRun(ctx, c, "Resumed", result)
}
