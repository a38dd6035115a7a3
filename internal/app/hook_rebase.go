package app

import (
	"context"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/internal/report"
)

// afterRewrite tells of what a rebase carried along, as its picks skip pre-commit.
func (h hook) afterRewrite(ctx context.Context) error {
	input, err := h.Input(ctx)
	if err != nil || h.arg(0) != "rebase" {
		return err
	}
	r, err := h.redactor()
	if err != nil {
		return err
	}
	result, err := r.History(ctx, h.rebasedCommits(string(input)))
	if err != nil {
		return err
	}
	result.Findings = slices.DeleteFunc(result.Findings, func(f report.Finding) bool { return f.Severity != report.Error })
	return h.verdict(result.Result, "the rebased commits cannot be pushed as they are")
}

// rebasedCommits is given the hook's lines of OLD NEW, the oldest commit first.
func (h hook) rebasedCommits(input string) git.Selection {
	rebased := git.Selection{Revisions: []string{"HEAD"}, Unpublished: true}
	onto, ids := h.repo.RebasingOnto(), strings.Fields(input)
	switch {
	case onto != "":
		rebased.Revisions = append(rebased.Revisions, "^"+string(onto))
	case len(ids) > 1:
		firstNew := ids[1]
		rebased.Revisions = append(rebased.Revisions, firstNew, firstNew+"^!")
	}
	return rebased
}
