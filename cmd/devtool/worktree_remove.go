package main

import (
	"context"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/ui"
	"devtool/internal/words"
	"devtool/worktree"
)

func worktreeRemoveCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "remove",
		Aliases:     []string{"rm"},
		Usage:       "Remove worktrees, with their workers and editor data",
		ArgsUsage:   "ISSUE...",
		Args:        []cmdline.Values{worktreeNames},
		RepeatsLast: true,
		Description: "It refuses to lose uncommitted, untracked or unpushed work, or ignored files\n" +
			"of your own. A branch with commits that are not merged is always kept.\n\n" +
			cmdline.Examples("devtool worktree remove 123", "devtool worktree remove . --force"),
		Flags:  []cli.Flag{&cli.BoolFlag{Name: "force", Aliases: []string{"f"}, Usage: "remove it whatever it holds"}, jsonFlag()},
		Action: action(1, cmdline.AnyNumber, removeWorktrees),
	}
}

func removeWorktrees(ctx context.Context, c *call) error {
	project, err := c.app.Worktrees(ctx, worktreeView(c.Terminal))
	if err != nil {
		return err
	}
	return project.Remove(ctx, c.Args, c.flag.Bool("force"), func(removed []worktree.Removal) error {
		if c.flag.Bool("json") {
			return ui.WriteJSON(c.Out, struct {
				Removed []worktree.Removal `json:"removed"`
			}{removed})
		}
		printRemovals(c.Out, removed)
		return nil
	})
}

func printRemovals(out *ui.Stream, removed []worktree.Removal) {
	for _, r := range removed {
		out.Printf("Removed %s\n", words.Safe(r.Path))
		printIgnored(out, r.Ignored)
		if r.BranchDeleted {
			out.Printf("Deleted branch %s\n", words.Safe(r.Branch))
		} else if r.Branch != "" {
			out.Printf("Kept branch %s\n", words.Safe(r.Branch))
		}
	}
}

// printIgnored names the ignored paths that go with the worktree on the line above.
func printIgnored(out *ui.Stream, paths []string) {
	if len(paths) > 0 {
		out.Printf("        with ignored %s\n", words.Safe(strings.Join(paths, ", ")))
	}
}
