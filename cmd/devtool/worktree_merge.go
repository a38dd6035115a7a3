package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/app"
	"devtool/internal/cmdline"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/ui"
	"devtool/internal/words"
	"devtool/worktree"
)

func worktreeMergeCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:           "merge",
		Usage:          "Sync, check and test a branch, merge it locally, and remove its worktree",
		ArgsUsage:      "TARGET",
		Args:           []cmdline.Values{worktreeNames},
		YieldsWhenBare: true,
		Description: "It pushes nothing, and a failure changes nothing. worktree.test names the tests.\n" + worktreeTargetHelp + "\n\n" +
			cmdline.Examples("devtool worktree merge 123", "devtool worktree merge . --squash --yes", "devtool worktree merge login --pr"),
		Flags: []cli.Flag{
			&cli.BoolFlag{Name: "squash", Usage: "make one commit of the branch's"},
			&cli.BoolFlag{Name: "keep", Usage: "keep the worktree and its branch"},
			&cli.BoolFlag{Name: "pr", Usage: "push the branch and open a pull request, in place of merging"},
			yesFlag(), jsonFlag(),
		},
		Action: action(1, 1, mergeWorktree),
	}
}

func mergeWorktree(ctx context.Context, c *call) error {
	options := worktree.MergeOptions{
		Target: c.Arg(0), Squash: c.flag.Bool("squash"), Keep: c.flag.Bool("keep"), PullRequest: c.flag.Bool("pr"), Agreed: c.flag.Bool("yes"),
	}
	if options.Squash && options.PullRequest {
		return c.UsageError("--squash has no part in --pr; squash the pull request when you merge it")
	}
	view := worktreeView(c.Terminal)
	view.FailedCheck = func(result app.CheckResult) {
		toStderr := &ui.Terminal{Out: c.Err, Err: c.Err}
		_ = checkTable(result).print(toStderr, report.Text, report.Report{Findings: result.Findings}) // the failure is reported anyway
	}
	project, err := c.app.Worktrees(ctx, view)
	if err != nil {
		return err
	}
	return project.Merge(ctx, options, func(merge worktree.Merge) error {
		if c.flag.Bool("json") {
			return ui.WriteJSON(c.Out, merge)
		}
		printMerge(c.Out, merge)
		return nil
	})
}

func printMerge(out *ui.Stream, merge worktree.Merge) {
	branch, into := words.Safe(merge.Branch), words.Safe(merge.Into)
	switch {
	case merge.PullRequest != nil:
		out.Printf("Pull request #%d: %s\n%s\n", merge.PullRequest.Number, words.Safe(merge.PullRequest.Title), words.Safe(merge.PullRequest.URL))
	case merge.Commits == 0:
		out.Printf("%s is in %s already\n", branch, into)
	default:
		out.Printf("Merged %s into %s, which is now at %s and not pushed\n", branch, into, git.ID(merge.Commit).Short())
	}
	if merge.Removed != nil {
		printRemovals(out, []worktree.Removal{*merge.Removed})
	}
}
