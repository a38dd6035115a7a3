package main

import (
	"cmp"
	"context"
	"strconv"

	"devtool/internal/app"
	"devtool/internal/cmdline"
)

func worktreeCommands() []*cmdline.Command {
	command := worktreeCreateCommand()
	command.Subcommands = []*cmdline.Command{
		worktreeListCommand(), worktreePathCommand(), worktreeLaunchCommand(),
		worktreeDiffCommand(), worktreeSyncCommand(), worktreeMergeCommand(), worktreeRunCommand(), worktreeResumeCommand(),
		worktreeRemoveCommand(), worktreePruneCommand(), worktreeShellInitCommand(),
	}
	return []*cmdline.Command{command}
}

// worktreeNames completes a worktree, by its issue or else its branch.
func worktreeNames(ctx context.Context, line *cmdline.Line) (found []cmdline.Candidate, err error) {
	project, err := completionApp(line).Worktrees(ctx, app.WorktreeView{})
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
