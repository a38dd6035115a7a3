package main

import (
	"context"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/internal/report"
)

// afterRewrite tells of what a rebase carried along, as its picks skip pre-commit.
func afterRewrite(ctx context.Context, c *call) error {
	input, err := c.ReadAll(ctx)
	if err != nil || c.Arg(1) != "rebase" {
		return err
	}
	repo, err := c.app.Repo(ctx)
	if err != nil {
		return err
	}
	rebased := git.Selection{Revisions: []string{"HEAD"}, Unpublished: true}
	if onto := repo.RebasingOnto(); onto != "" {
		rebased.Revisions = append(rebased.Revisions, "^"+string(onto))
	} else if first := strings.Fields(string(input)); len(first) > 1 { // lines of OLD NEW
		rebased.Revisions = append(rebased.Revisions, first[1], first[1]+"^!")
	}
	r, err := c.redactor(ctx)
	if err != nil {
		return err
	}
	result, err := r.History(ctx, rebased)
	if err != nil {
		return err
	}
	result.Findings = slices.DeleteFunc(result.Findings, func(f report.Finding) bool { return f.Severity != report.Error })
	return c.tell(result.Result, "the rebased commits cannot be pushed as they are")
}
