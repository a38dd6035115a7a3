package main

import (
	"context"
	"slices"
	"strings"

	"github.com/urfave/cli/v2"

	"devtool/hooks"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/ui"
	"devtool/redact"
)

func hooksRunCommand() *cli.Command {
	return &cli.Command{
		Name:        "run",
		Usage:       "Do a hook's work; the installed hooks call this",
		ArgsUsage:   "HOOK [-- ARG...]",
		Description: examples("devtool hooks run pre-commit", "devtool hooks run commit-msg -- .git/COMMIT_EDITMSG"),
		Action:      action(1, anyNumber, runHook),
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
	}[c.arg(0)]
	if work == nil {
		return ui.Errorf("devtool has no %q hook", c.arg(0)).WithHint("its hooks are %s", strings.Join(hooks.Names(), ", "))
	}
	repo, cfg, err := c.project(ctx)
	if err != nil {
		return err
	}
	if err := rememberWorktree(ctx, repo, c.arg(0)); err != nil {
		return err
	}
	if err := hooks.CheckGlobal(ctx, repo); err != nil {
		return err
	}
	if slices.Contains(cfg.Hooks.Skip, c.arg(0)) {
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
	if c.arg(0) != "pre-push" {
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

// maxHookFindings is how many findings a hook prints.
const maxHookFindings = 20

// printFindings writes findings beside a command's own work, errors first when there are too many for all.
func (c *call) printFindings(all []report.Finding) error {
	findings := report.NewDocument(all).Findings
	if len(findings) > maxHookFindings {
		gravity := []report.Severity{report.Error, report.Warning, report.Notice}
		slices.SortStableFunc(findings, func(a, b report.Finding) int {
			return slices.Index(gravity, a.Severity) - slices.Index(gravity, b.Severity)
		})
	}
	err := report.Report{Findings: findings[:min(len(findings), maxHookFindings)]}.Write(c.Err, report.Text)
	if more := len(findings) - maxHookFindings; more > 0 {
		c.Err.Printf("... and %d more\n", more)
	}
	return err
}

// tell prints a hook's findings. It fails, saying what was stopped, when one is
// an error or the check was incomplete.
func (c *call) tell(result redact.Result, stopped string) error {
	if err := c.printFindings(result.Findings); err != nil {
		return err
	}
	for _, failure := range result.Failures {
		c.PrintError(failure)
	}
	status := ui.Exit(ui.ExitFailed)
	if !result.Incomplete() {
		if status = ui.ExitRefused; !report.FailOnError.Fails(result.Findings) {
			return nil
		}
	}
	c.Err.Printf("devtool: %s.\n", stopped)
	return status
}
