package app

import (
	"context"
	"slices"

	"devtool/hooks"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact"
)

func (h hook) beforePush(ctx context.Context) error {
	input, err := h.Input(ctx)
	if err != nil {
		return err
	}
	push := redact.Push{Remote: h.arg(0), URL: h.arg(1), Prompts: h.Watched}
	if push.Send, push.Has, err = hooks.ParsePush(string(input)); err != nil {
		return err
	}
	if err := h.checkSecrets(ctx, push); err != nil {
		return err
	}
	if err := h.checkRemovals(ctx, push.Send); err != nil {
		return err
	}
	return h.uploadLFS(ctx, input)
}

func (h hook) checkSecrets(ctx context.Context, push redact.Push) error {
	r, err := h.redactor()
	if err != nil {
		return err
	}
	stopProgress := h.Scanning(r)
	push.Contacting = func() func(answered bool) {
		stopProgress() // it would draw over a password prompt
		return func(answered bool) {
			if !answered {
				h.Events.Warnf("could not learn all that the remote has, so every commit that it is not known to have is checked")
			}
			stopProgress = h.scanProgress(r)
		}
	}
	result, err := r.CheckPush(ctx, push)
	stopProgress()
	if err != nil {
		return err
	}
	return h.verdict(result.Result, "the push was refused")
}

// checkRemovals checks each pushed commit against the default branch, where checklist.pre_push asks for it.
func (h hook) checkRemovals(ctx context.Context, pushed []git.ID) error {
	if !h.cfg.Checklist.PrePush {
		return nil
	}
	trunk, err := h.repo.DefaultBranch(ctx)
	if err != nil || trunk.Ref == "" {
		return err
	}
	var all redact.Result
	for _, id := range slices.Compact(slices.Sorted(slices.Values(pushed))) {
		findings, err := h.removalsSince(ctx, git.ID(trunk.Ref), id)
		if err != nil {
			return err
		}
		all.Findings = append(all.Findings, findings...)
	}
	return h.verdict(all, "the push was refused: a removal left traces; see `devtool checklist removal`")
}

// removalsSince gives nothing for an object that is no commit, or that trunk has.
func (h hook) removalsSince(ctx context.Context, trunk, pushed git.ID) ([]report.Finding, error) {
	head, err := h.repo.Lookup(ctx, string(pushed)+"^{commit}")
	if err != nil || head == "" {
		return nil, err
	}
	base, err := h.repo.MergeBase(ctx, trunk, head)
	if err != nil || base == "" || base == head {
		return nil, err
	}
	return h.removalFindings(ctx, base, head)
}

// uploadLFS sends the pushed LFS files, unless git-lfs has a hook of its own
// here. An upload cannot be taken back, so it follows every check.
func (h hook) uploadLFS(ctx context.Context, input []byte) error {
	if h.arg(0) == "" {
		return nil
	}
	usesLFS, err := h.repo.HasLFSObjects(ctx)
	if err != nil || !usesLFS {
		return err
	}
	hasOwnHook, err := hooks.LFSHookRuns(ctx, h.repo)
	if err != nil || hasOwnHook {
		return err
	}
	return h.repo.UploadLFS(ctx, h.Args, input, h.Output)
}
