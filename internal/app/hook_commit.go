package app

import (
	"context"
	"os"
	"path/filepath"
	"slices"

	"devtool/hooks"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/glob"
	"devtool/internal/report"
	"devtool/internal/store"
	"devtool/internal/words"
	"devtool/redact"
)

const commitStopped = "the commit was stopped"

func (h hook) redactStaged(ctx context.Context, options redact.StagedOptions) (redact.StagedResult, error) {
	r, err := h.redactor()
	if err != nil {
		return redact.StagedResult{}, err
	}
	result, err := r.Staged(ctx, options)
	if err != nil {
		return result, err
	}
	return result, h.verdict(result.Result, commitStopped)
}

// checkStaged is for a hook that runs too late to change what is committed.
func (h hook) checkStaged(ctx context.Context, flags hooks.CommitFlags) error {
	_, err := h.redactStaged(ctx, redact.StagedOptions{Check: true, Amend: flags.Amend, Merging: git.MergingInHook()})
	return err
}

// ExplainRedaction says where the values are now, and how to undo a mistake.
func (a *App) ExplainRedaction(result redact.StagedResult) {
	if result.Redacted == 0 {
		return
	}
	matches := words.Count(result.Redacted, "match", "matches")
	if result.Applied {
		a.Events.Notef("devtool: redacted %s, in your working files too.", matches)
		a.Events.Hintf("`devtool redact restore` puts the values back there")
	} else {
		a.Events.Notef("devtool: redacted %s; your working files keep the real values.", matches)
	}
	a.Events.Hintf("if one is no secret, `devtool redact allow FILE:LINE` lets it be committed as it is")
}

func (h hook) beforeCommit(ctx context.Context) error {
	flags := hooks.CallingCommit()
	result, err := h.redactStaged(ctx, redact.StagedOptions{Amend: flags.Amend})
	if err != nil {
		return err
	}
	if result.Emptied && !flags.AllowEmpty {
		return errs.Refusef("nothing is left to commit: once redacted, it is empty").
			WithHint("the only changes were redacted values; this clone has kept them, and there is no more to do")
	}
	h.ExplainRedaction(result)
	return nil
}

// beforeMergeCommit must pause the merge: git has chosen its tree already.
func (h hook) beforeMergeCommit(ctx context.Context) error {
	result, err := h.redactStaged(ctx, redact.StagedOptions{Merging: git.MergingInHook()})
	if err != nil || result.Redacted == 0 {
		return err
	}
	h.ExplainRedaction(result)
	h.Events.Notef("devtool: the merge is paused; `git commit` finishes it.")
	h.Events.Hintf("the merged commits still hold it: run `devtool redact history --fix` then")
	return errs.Exit(errs.ExitRefused)
}

// beforeMessage is the one hook that --no-verify does not skip, and the last
// chance to look at the index. Cherry-picks and reverts skip pre-commit too.
func (h hook) beforeMessage(ctx context.Context) error {
	branch, err := h.strictBranch(ctx)
	if err != nil {
		return err
	}
	mended := hooks.JustMended(h.repo)
	if branch == "" && !mended {
		return nil
	}
	flags := hooks.CallingCommit()
	if flags.NoVerify && branch != "" {
		return errs.Refusef("--no-verify is not allowed on %s, which is in redact.strict_branches", branch).WithHint("commit without it")
	}
	if flags.NoVerify {
		return nil
	}
	err = h.checkStaged(ctx, flags)
	if err != nil && mended {
		h.Events.Hintf("lefthook staged it again after redaction; devtool now runs last, so commit once more")
	}
	return err
}

// strictBranch is the current branch if strict_branches names it, and "" otherwise.
func (h hook) strictBranch(ctx context.Context) (string, error) {
	strict := slices.Concat(h.cfg.Redact.StrictBranches, h.cfg.Personal.Redact.StrictBranches)
	if len(strict) == 0 {
		return "", nil
	}
	branch, err := h.repo.Branch(ctx)
	if glob.MatchAny(strict, branch) {
		return branch, err
	}
	return "", err
}

func (h hook) redactMessage(ctx context.Context) error {
	file := h.arg(0)
	if file == "" {
		return errs.Errorf("commit-msg needs the message's file").WithHint("see `devtool hooks run --help`")
	}
	r, err := h.redactor()
	if err != nil {
		return err
	}
	edited := os.Getenv("GIT_EDITOR") != ":" // git's sign that no editor ran
	result, err := r.Message(ctx, file, edited)
	if err != nil {
		return err
	}
	err = h.verdict(result, commitStopped)
	if report.FailOnError.Fails(result.Findings) {
		h.Events.Hintf("your message is kept in %s", file)
	}
	return err
}

// hookFollowsVariable is set by a global hook that git runs from its
// configuration, when the repository's own hook is still to come.
const hookFollowsVariable = "DEVTOOL_HOOK_FOLLOWS"

// guardAgainstRestaging covers a pre-commit hook that runs after ours, as
// husky's does then: its `git add` may put a secret back. pre-commit leaves a
// mark, and prepare-commit-msg looks at the index once more.
func (h hook) guardAgainstRestaging(ctx context.Context) error {
	mark := filepath.Join(h.repo.GitDir, "DEVTOOL_RECHECK")
	if h.Name == preCommit && os.Getenv(hookFollowsVariable) != "" {
		return store.WriteFile(mark, nil, 0o600)
	}
	if h.Name != prepareCommitMsg {
		return nil
	}
	marked := os.Remove(mark) == nil
	if !marked {
		return nil
	}
	flags := hooks.CallingCommit()
	if flags.NoVerify { // the mark is from a commit that failed
		return nil
	}
	err := h.checkStaged(ctx, flags)
	if err != nil {
		h.Events.Hintf("this repository's own hook staged it again after redaction; `devtool init` here makes devtool run last")
	}
	return err
}

// spareMessageHooks has pre-commit tell the scripts that follow it when they need not start devtool.
func (h hook) spareMessageHooks(ctx context.Context) error {
	if h.Name != preCommit || os.Getenv(hookFollowsVariable) != "" {
		return hooks.ClearIdleMark(h.repo)
	}
	branch, err := h.strictBranch(ctx)
	if err != nil {
		return err
	}
	if branch != "" {
		return hooks.ClearIdleMark(h.repo)
	}
	r, err := h.redactor()
	if err != nil {
		return err
	}
	return hooks.MarkIdle(h.repo, func(message string) bool { return r.Mask(message) == message })
}
