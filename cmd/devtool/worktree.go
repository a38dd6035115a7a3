package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/worktree"
)

func worktreeCommands() []*cli.Command {
	command := worktreeCreateCommand()
	command.Subcommands = []*cli.Command{
		worktreeListCommand(), worktreePathCommand(), worktreeLaunchCommand(),
		worktreeRemoveCommand(), worktreePruneCommand(), worktreeShellInitCommand(),
	}
	return []*cli.Command{command}
}

// worktrees opens the current repository's worktrees.
func (c *call) worktrees(ctx context.Context) (*worktree.Project, error) {
	repo, cfg, err := c.project(ctx)
	if err != nil {
		return nil, err
	}
	return worktree.Open(ctx, repo, cfg, c.Terminal, worktree.Tools{
		Workers: worktreeWorkers{c, cfg}, RedactionFault: redactionFault, RestoreValues: restoreValues,
	})
}
