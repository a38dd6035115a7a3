package main

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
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
		Usage:   "List the worktrees with their changes, workers and ports",
		Description: "+/- counts commits ahead of and behind the default branch, as last fetched.\n\n" +
			cmdline.Examples("devtool worktree list", "devtool worktree list --json"),
		Flags:  []cli.Flag{jsonFlag()},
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
	rows := [][]string{{"ISSUE", "BRANCH", "STATE", "+/-", "WORKER", "PORT", "PATH"}}
	for _, l := range listings {
		if l.Error != "" {
			c.Warnf("cannot read %s: %s", l.Path, l.Error)
			verdict = errs.Exit(errs.ExitFailed)
		}
		rows = append(rows, []string{
			numberOrDash(l.Issue), cmp.Or(l.Branch, "(detached)"), app.WorktreeState(l), fmt.Sprintf("+%d -%d", l.Ahead, l.Behind),
			cmp.Or(l.WorkerState, "-"), numberOrDash(l.Port), shortPath(c.Out, l.Path),
		})
	}
	if c.flag.Bool("json") {
		return cmp.Or(ui.WriteJSON(c.Out, struct {
			Worktrees []worktree.Listing `json:"worktrees"`
		}{listings}), verdict)
	}
	c.Out.Table(rows)
	return verdict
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
