package main

import (
	"context"

	"devtool/internal/cmdline"
	"devtool/internal/ui"
	"devtool/internal/words"
)

func worktreePathCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:      "path",
		Usage:     "Print a worktree's folder, or without an ISSUE the main one",
		ArgsUsage: "[ISSUE]",
		Args:      []cmdline.Values{worktreeNames},
		Description: "For a shell function that goes there, see `devtool worktree shell-init`.\n\n" +
			cmdline.Examples(`cd "$(devtool worktree path 123)"`),
		Action: action(0, 1, showWorktreePath),
	}
}

func showWorktreePath(ctx context.Context, c *call) error {
	project, err := c.app.Worktrees(ctx, worktreeView(c.Terminal))
	if err != nil {
		return err
	}
	path, err := project.Path(ctx, c.Arg(0))
	if err == nil {
		printPath(c.Out, path)
	}
	return err
}

// printPath gives a script the exact bytes.
func printPath(out *ui.Stream, path string) {
	if out.IsTerminal() {
		path = words.Safe(path)
	}
	out.Printf("%s\n", path)
}
