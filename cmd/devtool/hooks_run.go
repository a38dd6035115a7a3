package main

import (
	"context"
	"slices"
	"strings"

	"devtool/hooks"
	"devtool/internal/cmdline"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact"
)

func hooksRunCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "run",
		Usage:       "Do a hook's work; the installed hooks call this",
		ArgsUsage:   "HOOK [-- ARG...]",
		Args:        []cmdline.Values{cmdline.Words(hooks.Names()...)},
		Description: cmdline.Examples("devtool hooks run pre-commit", "devtool hooks run commit-msg -- .git/COMMIT_EDITMSG"),
		Action:      action(1, cmdline.AnyNumber, runHook),
	}
}

func runHook(ctx context.Context, c *call) error {
	work := map[string]func(context.Context, *call) error{
		"pre-commit":         beforeCommit,
		"pre-merge-commit":   beforeMergeCommit,
		"prepare-commit-msg": beforeMessage,
		"commit-msg":         redactMessage,
		"post-rewrite":       afterRewrite,
		"pre-push":           beforePush,
	}[c.Arg(0)]
	if work == nil {
		return errs.Errorf("devtool has no %q hook", c.Arg(0)).WithHint("its hooks are %s", strings.Join(hooks.Names(), ", "))
	}
	repo, cfg, err := c.app.Project(ctx)
	if err != nil {
		return err
	}
	if err := rememberWorktree(ctx, repo, c.Arg(0)); err != nil {
		return err
	}
	if err := hooks.CheckGlobal(ctx, repo); err != nil {
		return err
	}
	if slices.Contains(cfg.Hooks.Skip, c.Arg(0)) {
		return skipHook(ctx, c)
	}
	if binary, err := ownPath(); err == nil {
		if err := hooks.Mend(ctx, repo, binary); err != nil {
			c.Warnf("%v", err)
		}
	}
	if err := work(ctx, c); err != nil {
		return err
	}
	return guardAgainstRestaging(ctx, c, repo)
}

// skipHook does what is left of a hook in hooks.skip. Our pre-push script keeps
// git-lfs from installing its own, so the upload cannot be skipped with the check.
func skipHook(ctx context.Context, c *call) error {
	if c.Arg(0) != "pre-push" {
		return nil
	}
	input, err := c.ReadAll(ctx)
	if err != nil {
		return err
	}
	return uploadLFS(ctx, c, input)
}

// rememberWorktree notes where the main worktree is, for the linked ones. Only a
// commit shows that a folder given with --work-tree is more than an export.
func rememberWorktree(ctx context.Context, repo *git.Repo, hook string) error {
	if hook == "pre-push" {
		return repo.RememberMainRoot(ctx)
	}
	return repo.AdoptWorktree(ctx)
}

// tell prints a hook's findings. It fails, saying what was stopped, when one is
// an error or the check was incomplete.
func (c *call) tell(result redact.Result, stopped string) error {
	c.app.Events.Findings(result.Findings)
	for _, failure := range result.Failures {
		c.PrintError(failure)
	}
	status := errs.Exit(errs.ExitFailed)
	if !result.Incomplete() {
		if status = errs.ExitRefused; !report.FailOnError.Fails(result.Findings) {
			return nil
		}
	}
	c.Err.Printf("devtool: %s.\n", stopped)
	return status
}
