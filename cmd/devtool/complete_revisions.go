package main

import (
	"context"
	"maps"
	"slices"
	"strings"

	"devtool/internal/cmdline"
)

// revisions completes a branch or a tag.
func revisions(ctx context.Context, line *cmdline.Line) ([]cmdline.Candidate, error) {
	repo, err := completionApp(line).Repo(ctx)
	if err != nil {
		return nil, err
	}
	tips, err := repo.BranchTips(ctx, "refs/heads/", "refs/remotes/", "refs/tags/")
	var names []string
	for _, ref := range slices.Sorted(maps.Keys(tips)) {
		_, name, _ := strings.Cut(strings.TrimPrefix(ref, "refs/"), "/")
		names = append(names, name)
	}
	return cmdline.Candidates(names), err
}
