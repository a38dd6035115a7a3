package main

import (
	"cmp"
	"context"
	"strconv"

	"devtool/internal/cmdline"
	"devtool/worktree"
)

func worktreeCommands() []*cmdline.Command {
	command := worktreeCreateCommand()
	command.Subcommands = []*cmdline.Command{
		worktreeListCommand(), worktreePathCommand(), worktreeLaunchCommand(),
		worktreeRemoveCommand(), worktreePruneCommand(), worktreeShellInitCommand(),
	}
	return []*cmdline.Command{command}
}

// worktrees opens the current repository's worktrees.
func (c *call) worktrees(ctx context.Context) (*worktree.Project, error) {
	repo, cfg, err := c.app.Project(ctx)
	if err != nil {
		return nil, err
	}
	return worktree.Open(ctx, repo, cfg, c.Terminal, worktree.Tools{
		Workers: c.app.WorktreeWorkers(cfg), RedactionFault: redactionFault, RestoreValues: restoreValues,
	})
}

// worktreeNames completes a worktree, by its issue or else its branch.
func worktreeNames(ctx context.Context, line *cmdline.Line) (found []cmdline.Candidate, err error) {
	project, err := completionCall(line).worktrees(ctx)
	if err != nil {
		return nil, err
	}
	listings, err := project.Names(ctx)
	for _, l := range listings {
		if l.Issue != 0 {
			found = append(found, cmdline.Candidate{Word: strconv.Itoa(l.Issue), Description: cmp.Or(l.Title, l.Branch)})
		} else if l.Branch != "" && !l.Main {
			found = append(found, cmdline.Candidate{Word: l.Branch, Description: l.Path})
		}
	}
	return found, err
}
