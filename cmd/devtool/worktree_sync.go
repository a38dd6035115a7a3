package main

import (
	"cmp"
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/ui"
	"devtool/worktree"
)

func worktreeSyncCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:           "sync",
		Usage:          "Fetch, and bring worktrees up to date with their base",
		ArgsUsage:      "TARGET... | --all",
		Args:           []cmdline.Values{worktreeNames},
		RepeatsLast:    true,
		YieldsWhenBare: true,
		Description: "It rebases a branch, or merges into one that has been pushed. Uncommitted work\n" +
			"goes along. After a conflict, or while an agent works there, nothing changes.\n" + worktreeTargetHelp + "\n\n" +
			cmdline.Examples("devtool worktree sync 123", "devtool worktree sync --all"),
		Flags:  []cli.Flag{allWorktreesFlag("sync every linked worktree"), jsonFlag()},
		Action: action(0, cmdline.AnyNumber, syncWorktrees),
	}
}

func syncWorktrees(ctx context.Context, c *call) error {
	if err := wantTargetsOrAll(c, c.Args); err != nil {
		return err
	}
	project, err := c.app.Worktrees(ctx, worktreeView(c.Terminal))
	if err != nil {
		return err
	}
	results, err := project.Sync(ctx, c.Args)
	if results == nil {
		return err
	}
	status := 0
	rows := [][]string{{"BRANCH", "RESULT", "BASE"}}
	for _, result := range results {
		rows = append(rows, []string{result.Branch, string(result.Outcome), cmp.Or(result.Base, "-")})
		if result.Err != nil {
			c.PrintError(result.Err)
			status = max(status, errs.ExitRefused)
		}
		if result.Outcome == worktree.SyncFailed {
			status = errs.ExitFailed
		}
	}
	switch {
	case c.flag.Bool("json"):
		err = cmp.Or(err, ui.WriteJSON(c.Out, struct {
			Worktrees []worktree.Synced `json:"worktrees"`
		}{results}))
	case len(results) == 0:
		c.Err.Printf("There is no linked worktree.\n")
	default:
		c.Out.FittedTable(rows, ui.Fit{Whole: []string{"RESULT"}})
	}
	return cmp.Or(err, exitWith(status))
}
