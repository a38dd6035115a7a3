package main

import (
	"context"

	"github.com/urfave/cli/v2"

	"devtool/internal/cmdline"
	"devtool/internal/ui"
	"devtool/internal/words"
	"devtool/worktree"
)

func worktreePruneCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:  "prune",
		Usage: "Remove the worktrees whose branch is merged, by squash or rebase too",
		Description: "It fetches the default branch, shows what it found and asks. A worktree that\n" +
			"`remove` would refuse is kept.\n\n" +
			cmdline.Examples("devtool worktree prune", "devtool worktree prune --dry-run", "devtool worktree prune --yes"),
		Flags:  []cli.Flag{yesFlag(), &cli.BoolFlag{Name: "dry-run", Usage: "show them and remove nothing"}, jsonFlag()},
		Action: action(0, 0, pruneWorktrees),
	}
}

func pruneWorktrees(ctx context.Context, c *call) error {
	project, err := c.app.Worktrees(ctx, worktreeView(c.Terminal))
	if err != nil {
		return err
	}
	merged, err := project.Merged(ctx)
	if err != nil {
		return err
	}
	shown := c.Out
	if c.flag.Bool("json") {
		shown = c.Err
	}
	going := printMerged(shown, c.Out, merged)
	report := func(removed []worktree.Removal) error {
		if c.flag.Bool("json") {
			return ui.WriteJSON(c.Out, struct {
				Merged  []worktree.Candidate `json:"merged"`
				Removed []worktree.Removal   `json:"removed"`
			}{merged, removed})
		}
		printRemovals(c.Out, removed)
		return nil
	}
	if going == 0 {
		c.Err.Printf("Nothing to prune.\n")
	}
	if going == 0 || c.flag.Bool("dry-run") {
		return report([]worktree.Removal{})
	}
	if err := c.confirm(ctx, "Remove "+words.Count(going, "worktree")+"?"); err != nil {
		return err
	}
	return project.Prune(ctx, merged, report)
}

// printMerged lists the candidates on shown, and counts those that can go. results is standard output.
func printMerged(shown, results *ui.Stream, merged []worktree.Candidate) (going int) {
	for _, m := range merged {
		if m.Kept != "" {
			shown.Printf("keep    %s: %s\n", words.Safe(m.Branch), words.Safe(m.Kept))
			continue
		}
		going++
		shown.Printf("merged  %s  %s\n", words.Safe(m.Branch), words.Safe(shortPath(results, m.Path)))
		printIgnored(shown, m.Ignored)
	}
	return going
}
