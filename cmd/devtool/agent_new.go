package main

import (
	"cmp"
	"context"
	"slices"

	"github.com/urfave/cli/v2"

	"devtool/internal/agent"
	"devtool/internal/cmdline"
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
			cmdline.Completing(cmdline.Words(agent.Names()...),
				&cli.StringFlag{Name: "runtime", Usage: "run `NAME`: codex, claude or copilot; else agent.default"}),
			&cli.StringFlag{Name: "label", Usage: "call the session `LABEL`, which also becomes its ref and its worker"},
			cmdline.Completing(cmdline.Folders, &cli.StringFlag{Name: "dir", Usage: "start in `DIR`"}),
		}, sessionRunFlags()...),
		Action: action(0, 2, newSession),
	}
}

func newSession(ctx context.Context, c *call) error {
	name := c.flag.String("runtime")
	args := c.Args
	if name == "" && startsWithRuntime(c.Line, c.app.RuntimeNames(ctx)) {
		name = args[0]
		args = args[1:]
	}
	if len(args) > 1 {
		return c.UsageError("the prompt must be one argument: put it in quotes")
	}
	runtime, err := c.app.RuntimeName(ctx, name)
	if err != nil {
		return err
	}
	options, err := sessionRunOptions(ctx, c, cmp.Or(args...))
	if err != nil {
		return err
	}
	result, err := c.app.NewSession(ctx, runtime, c.flag.String("label"), c.flag.String("dir"), options)
	if err != nil {
		return err
	}
	return printSessionRun(ctx, c, "Started", result)
}

// startsWithRuntime tells `new codex` from `new "a prompt"`. After --, a runtime's name is a prompt too.
func startsWithRuntime(line *cmdline.Line, runtimes []string) bool {
	if len(line.Args) == 2 {
		return true
	}
	return slices.Contains(runtimes, line.Arg(0)) && line.Dash != 0
}
