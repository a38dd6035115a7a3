package main

import (
	"context"
	"errors"

	"github.com/urfave/cli/v2"

	"devtool/internal/agent"
	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/run"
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
	sessions, err := c.app.Sessions(ctx, paneOptions(c))
	if err != nil {
		return err
	}
	prompt, err := c.sessionPrompt(ctx, c.Arg(1))
	if err != nil {
		return err
	}
	session, err := sessions.Resolve(ctx, c.Arg(0))
	if errors.Is(err, agent.ErrNoSession) && errs.Hint(err) == "" {
		return errs.Refusef("%w", err).WithHint("`devtool agent list` shows the refs; the start of an id needs %d characters or more", agent.MinPrefix)
	}
	if err != nil {
		return err
	}
	// A headless turn waits for the one before it.
	if (session.IsOpen() || session.State() == agent.Active && !c.flag.Bool("headless")) && !c.flag.Bool("force") {
		return errs.Refusef("session %s is running, and a second copy would interleave its transcript", session.Ref).
			WithHint("write to it with `devtool relay route %s`, or pass --force", run.Quote("@"+session.Ref+" TEXT"))
	}
	return c.runSession(ctx, sessions, &session, prompt)
}
