package main

import (
	"context"
	"slices"
	"strings"

	"devtool/hooks"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact"
)

// afterRewrite tells of what a rebase carried along, as its picks skip pre-commit.
func afterRewrite(ctx context.Context, c *call) error {
	input, err := c.ReadAll(ctx)
	if err != nil || c.arg(1) != "rebase" {
		return err
	}
	repo, err := c.repo(ctx)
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

func beforePush(ctx context.Context, c *call) error {
	input, err := c.ReadAll(ctx)
	if err != nil {
		return err
	}
	push := redact.Push{Remote: c.arg(1)}
	if push.Send, push.Has, err = hooks.ParsePush(string(input)); err != nil {
		return err
	}
	r, err := c.redactor(ctx)
	if err != nil {
		return err
	}
	stop := c.scanning(r)
	result, err := r.CheckPush(ctx, push)
	if stop(); err != nil {
		return err
	}
	if err := c.tell(result.Result, "the push was refused"); err != nil {
		return err
	}
	return removalsBeforePush(ctx, c, push.Send)
}

// removalsBeforePush checks each pushed commit against the default branch, where checklist.pre_push asks for it.
func removalsBeforePush(ctx context.Context, c *call, pushed []git.ID) error {
	repo, cfg, err := c.project(ctx)
	if err != nil || !cfg.Checklist.PrePush {
		return err
	}
	trunk, err := repo.DefaultBranch(ctx)
	if err != nil || trunk.Ref == "" {
		return err
	}
	var all redact.Result
	for _, id := range slices.Compact(slices.Sorted(slices.Values(pushed))) {
		head, err := repo.Lookup(ctx, string(id)+"^{commit}")
		var base git.ID
		if head != "" {
			base, err = repo.MergeBase(ctx, git.ID(trunk.Ref), head)
		}
		var findings []report.Finding
		if base != "" && base != head {
			findings, err = removalFindings(ctx, c, base, head)
		}
		if all.Findings = append(all.Findings, findings...); err != nil {
			return err
		}
	}
	return c.tell(all, "the push was refused: a removal left traces; see `devtool checklist removal`")
}
