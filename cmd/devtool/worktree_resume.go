package main

import (
	"cmp"
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/ui"
	"devtool/worktree"
)

func worktreeResumeCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:           "resume",
		Usage:          "Bring workers back after a reboot or a crash",
		ArgsUsage:      "TARGET... | --all",
		Args:           []cmdline.Values{worktreeNames},
		RepeatsLast:    true,
		YieldsWhenBare: true,
		Description: "Each gets its name, its panes, its ports and its agent's conversation back.\n" + worktreeTargetHelp + "\n\n" +
			cmdline.Examples("devtool worktree resume --all", "devtool worktree resume 123"),
		Flags:  []cli.Flag{allWorktreesFlag("resume every worker of this repository"), jsonFlag()},
		Action: action(0, cmdline.AnyNumber, resumeWorkers),
	}
}

func resumeWorkers(ctx context.Context, c *call) error {
	if err := wantTargetsOrAll(c, c.Args); err != nil {
		return err
	}
	project, err := c.app.Worktrees(ctx, worktreeView(c.Terminal))
	if err != nil {
		return err
	}
	results, err := project.Resume(ctx, c.Args)
	if results != nil && c.flag.Bool("json") {
		return cmp.Or(err, ui.WriteJSON(c.Out, struct {
			Workers []worktree.Resumed `json:"workers"`
		}{results}))
	}
	if err == nil && len(results) == 0 {
		c.Err.Printf("No worktree of this repository has had a worker.\n")
	}
	return err
}
