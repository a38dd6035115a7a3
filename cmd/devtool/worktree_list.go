package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/urfave/cli/v2"

	"devtool/internal/app"
	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/ui"
	"devtool/worktree"
)

func worktreeListCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:    "list",
		Aliases: []string{"ls"},
		Usage:   "List the worktrees and say which are ready to merge",
		Description: "+/- counts commits ahead of and behind the default branch, as last fetched.\n" +
			"DIFF counts lines, and MERGES tries a merge; both take in uncommitted work.\n\n" +
			cmdline.Examples("devtool worktree list", "devtool worktree list --json"),
		Flags:  []cli.Flag{pullRequestsFlag(), jsonFlag()},
		Action: action(0, 0, listWorktrees),
	}
}

func listWorktrees(ctx context.Context, c *call) error {
	project, err := c.app.Worktrees(ctx, worktreeView(c.Terminal))
	if err != nil {
		return err
	}
	listings, err := project.List(ctx)
	if err != nil {
		return err
	}
	var verdict error
	if c.flag.Bool("pr") {
		if err := project.AddPullRequests(ctx, listings); err != nil {
			c.PrintError(errs.Errorf("cannot read the pull requests: %w", err))
			verdict = errs.Exit(errs.ExitFailed)
		}
	}
	for _, l := range listings {
		if l.Error != "" {
			c.Warnf("cannot read %s: %s", l.Path, l.Error)
			verdict = errs.Exit(errs.ExitFailed)
		}
	}
	if c.flag.Bool("json") {
		return cmp.Or(ui.WriteJSON(c.Out, struct {
			Worktrees []worktree.Listing `json:"worktrees"`
		}{listings}), verdict)
	}
	printWorktreeList(c.Out, listings)
	return verdict
}

func printWorktreeList(out *ui.Stream, listings []worktree.Listing) {
	rows := [][]string{{"ISSUE", "BRANCH", "STATE", "+/-", "DIFF", "PUSHED", "MERGES", "WORKER", "PORT", "PATH"}}
	var conflicts, pulls []string
	for _, l := range listings {
		branch := cmp.Or(l.Branch, "(detached)")
		rows = append(rows, slices.Concat(
			[]string{numberOrDash(l.Issue), branch, app.WorktreeState(l), fmt.Sprintf("+%d -%d", l.Ahead, l.Behind)},
			readinessCells(l.Readiness),
			[]string{cmp.Or(l.WorkerPhase, "-"), numberOrDash(l.Port), shortPath(out, l.Path)},
		))
		conflicts = append(conflicts, conflictLines(branch, l.Path, l.Readiness)...)
		pulls = append(pulls, pullRequestLines(branch, l.PullRequest)...)
	}
	out.FittedTable(rows, ui.Fit{Optional: []string{"PATH", "ISSUE", "PORT"}, Whole: []string{"STATE", "MERGES", "WORKER"}})
	printStatusSection(out, ui.Yellow, "Would conflict", conflicts)
	printStatusSection(out, ui.Bold, "Pull requests", pulls)
}

func numberOrDash(n int) string {
	if n == 0 {
		return "-"
	}
	return strconv.Itoa(n)
}

// shortPath is path as seen from here, where a person is reading and that is shorter.
func shortPath(out *ui.Stream, path string) string {
	cwd, _ := os.Getwd()
	if rel, err := filepath.Rel(cwd, path); err == nil && out.IsTerminal() && len(rel) < len(path) {
		return rel
	}
	return path
}
