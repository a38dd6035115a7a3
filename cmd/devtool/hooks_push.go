package main

import (
	"context"
	"fmt"
	"slices"

	"devtool/hooks"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact"
)

func beforePush(ctx context.Context, c *call) error {
	input, err := c.ReadAll(ctx)
	if err != nil {
		return err
	}
	push := redact.Push{Remote: c.Arg(1), URL: c.Arg(2), Prompts: c.Err.IsTerminal()}
	if push.Send, push.Has, err = hooks.ParsePush(string(input)); err != nil {
		return err
	}
	if err := checkPush(ctx, c, push); err != nil {
		return err
	}
	if err := removalsBeforePush(ctx, c, push.Send); err != nil {
		return err
	}
	return uploadLFS(ctx, c, input)
}

func checkPush(ctx context.Context, c *call, push redact.Push) error {
	r, err := c.redactor(ctx)
	if err != nil {
		return err
	}
	stopProgress := c.scanning(r)
	push.Contacting = func() func(answered bool) {
		stopProgress() // it would draw over a password prompt
		return func(answered bool) {
			if !answered {
				c.Warnf("could not learn all that the remote has, so every commit that it is not known to have is checked")
			}
			stopProgress = c.Progress(func() string { return fmt.Sprintf("Scanning: %d files", r.Progress()) })
		}
	}
	result, err := r.CheckPush(ctx, push)
	stopProgress()
	if err != nil {
		return err
	}
	return c.tell(result.Result, "the push was refused")
}

// uploadLFS sends the pushed LFS files, unless git-lfs has a hook of its own
// here. An upload cannot be taken back, so it follows every check.
func uploadLFS(ctx context.Context, c *call, input []byte) error {
	repo, err := c.app.Repo(ctx)
	if err != nil || c.Arg(1) == "" {
		return err
	}
	usesLFS, err := repo.HasLFSObjects(ctx)
	if err != nil || !usesLFS {
		return err
	}
	hasOwnHook, err := hooks.LFSHookRuns(ctx, repo)
	if err != nil || hasOwnHook {
		return err
	}
	return repo.UploadLFS(ctx, c.Args[1:], input, c.Err)
}

// removalsBeforePush checks each pushed commit against the default branch, where checklist.pre_push asks for it.
func removalsBeforePush(ctx context.Context, c *call, pushed []git.ID) error {
	repo, cfg, err := c.app.Project(ctx)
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
			findings, err = c.app.RemovalFindings(ctx, base, head)
		}
		if all.Findings = append(all.Findings, findings...); err != nil {
			return err
		}
	}
	return c.tell(all, "the push was refused: a removal left traces; see `devtool checklist removal`")
}
