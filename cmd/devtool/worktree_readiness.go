package main

import (
	"fmt"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/internal/words"
	"devtool/worktree"
)

// maxConflictFiles keeps a conflict to about one line.
const maxConflictFiles = 3

func pullRequestsFlag() cli.Flag {
	return &cli.BoolFlag{Name: "pr", Usage: "also ask GitHub for each branch's pull request and its checks"}
}

// readinessCells are the columns DIFF, PUSHED and MERGES.
func readinessCells(r *worktree.Readiness) []string {
	if r == nil || r.Files == 0 {
		return []string{"-", "-", "-"}
	}
	pushed, merges := "no", "conflict"
	if r.Pushed {
		pushed = "yes"
	}
	if r.MergesCleanly {
		merges = "clean"
	}
	return []string{linesText(r.Added, r.Deleted), pushed, merges}
}

// conflictLines names each pair of worktrees once.
func conflictLines(branch, path string, r *worktree.Readiness) (lines []string) {
	if r == nil {
		return nil
	}
	if !r.MergesCleanly {
		lines = append(lines, fmt.Sprintf("%s and the default branch: %s", branch, words.Sample(r.Conflicts, maxConflictFiles)))
	}
	for _, other := range r.ConflictsWith {
		if path < other.Path {
			lines = append(lines, fmt.Sprintf("%s and %s: %s", branch, other.Branch, words.Sample(other.Files, maxConflictFiles)))
		}
	}
	return lines
}

func pullRequestLines(branch string, pull *worktree.PullRequest) []string {
	if pull == nil {
		return nil
	}
	line := fmt.Sprintf("%s: #%d %s, checks %s", branch, pull.Number, pull.State, pull.Checks)
	if pull.FailedChecks != nil {
		line += " (" + strings.Join(pull.FailedChecks, ", ") + ")"
	}
	return []string{line}
}
