package main

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/urfave/cli/v2"

	"devtool/internal/agent"
	"devtool/internal/cmdline"
	"devtool/internal/errs"
)

func agentNewCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "new",
		Usage:     "Start a session in a registered pane, or run one turn without a pane",
		ArgsUsage: "[RUNTIME] [PROMPT | -]",
		Args:      []cmdline.Values{cmdline.Words(agent.Names()...)},
		Description: cmdline.Examples(`devtool agent new --label login "fix the login test"`, "devtool agent new codex --dir ../api",
			"git diff | devtool agent new --headless -"),
		Flags: append([]cli.Flag{
			cmdline.Completing(cmdline.Words(agent.Names()...), &cli.StringFlag{Name: "runtime", Usage: "run `NAME`: codex, claude or copilot; else agent.default"}),
			&cli.StringFlag{Name: "label", Usage: "call the session `LABEL`, which also becomes its ref and its worker"},
			cmdline.Completing(cmdline.Folders, &cli.StringFlag{Name: "dir", Usage: "start in `DIR`"}),
		}, sessionRunFlags()...),
		Action: action(0, 2, newSession),
	}
}

func newSession(ctx context.Context, c *call) error {
	sessions, err := c.app.Sessions(ctx, paneOptions(c))
	if err != nil {
		return err
	}
	name, args := c.flag.String("runtime"), c.Args
	if name == "" && (len(args) == 2 || slices.Contains(agent.Names(), c.Arg(0)) && c.Dash != 0) {
		name, args = args[0], args[1:]
	}
	if len(args) > 1 {
		return c.UsageError("the prompt must be one argument: put it in quotes")
	}
	cfg, err := c.app.PaneConfig(ctx)
	if err != nil {
		return err
	}
	name = cmp.Or(name, cfg.Agent.Default)
	if !slices.Contains(agent.Names(), name) {
		_, err := agent.Find(cfg, name)
		return err
	}
	prompt, err := c.sessionPrompt(ctx, cmp.Or(args...))
	if err != nil {
		return err
	}
	dir, err := filepath.Abs(c.flag.String("dir"))
	if err != nil {
		return err
	}
	session := agent.NewSession(name, c.flag.String("label"), dir)
	if session.Label != "" && session.Alias == "" {
		return errs.Errorf("%q cannot label a session", session.Label).WithHint("use at least one letter or digit")
	}
	if err := sessions.Reserve(ctx, session); err != nil {
		return err
	}
	if err = c.runSession(ctx, sessions, &session, prompt); err != nil && !sessions.Exists(session) {
		return errors.Join(err, sessions.Forget(context.WithoutCancel(ctx), session.Key))
	}
	return err
}
