package app

import (
	"context"
	"io"
	"slices"
	"strings"
	"sync"

	"devtool/hooks"
	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact"
)

// HookCall is git's call of one hook.
type HookCall struct {
	Name  string
	Args  []string
	Input func(context.Context) ([]byte, error) // reads what git writes to the hook
	// Output gets what other programs print, such as git-lfs's progress.
	Output io.Writer
	// Watched means that a person is there to type a password.
	Watched bool
}

func (call HookCall) arg(i int) string {
	if i >= len(call.Args) {
		return ""
	}
	return call.Args[i]
}

// hook is one run of a hook.
type hook struct {
	*App
	HookCall
	repo *git.Repo
	cfg  *config.Config
	// redactor loads the rules once.
	redactor func() (*redact.Redactor, error)
}

// The hooks that are named outside the table below.
const (
	preCommit        = "pre-commit"
	prepareCommitMsg = "prepare-commit-msg"
	prePush          = "pre-push"
)

// workOf gives what a hook does, or nil for one that is not ours.
func workOf(name string) func(hook, context.Context) error {
	return map[string]func(hook, context.Context) error{
		preCommit:          hook.beforeCommit,
		"pre-merge-commit": hook.beforeMergeCommit,
		prepareCommitMsg:   hook.beforeMessage,
		"commit-msg":       hook.redactMessage,
		"post-rewrite":     hook.afterRewrite,
		prePush:            hook.beforePush,
	}[name]
}

// RunHook does a hook's work. An error stops what git is doing, where a hook can.
func (a *App) RunHook(ctx context.Context, call HookCall) error {
	work := workOf(call.Name)
	if work == nil {
		return errs.Errorf("devtool has no %q hook", call.Name).WithHint("its hooks are %s", strings.Join(hooks.Names(), ", "))
	}
	repo, cfg, err := a.Project(ctx)
	if err != nil {
		return err
	}
	h := hook{App: a, HookCall: call, repo: repo, cfg: cfg}
	h.redactor = sync.OnceValues(func() (*redact.Redactor, error) { return a.Redactor(ctx) })
	if err := h.rememberWorktree(ctx); err != nil {
		return err
	}
	if err := hooks.CheckGlobal(ctx, repo); err != nil {
		return err
	}
	if slices.Contains(cfg.Hooks.Skip, call.Name) {
		return h.skip(ctx)
	}
	h.mendScripts(ctx)
	if err := work(h, ctx); err != nil {
		return err
	}
	if err := h.guardAgainstRestaging(ctx); err != nil {
		return err
	}
	return h.spareMessageHooks(ctx)
}

// rememberWorktree notes where the main worktree is, for the linked ones. Only a
// commit shows that a folder given with --work-tree is more than an export.
func (h hook) rememberWorktree(ctx context.Context) error {
	if h.Name == prePush {
		return h.repo.RememberMainRoot(ctx)
	}
	return h.repo.AdoptWorktree(ctx)
}

// skip does what is left of a hook in hooks.skip. Our pre-push script keeps
// git-lfs from installing its own, so the upload cannot be skipped with the check.
func (h hook) skip(ctx context.Context) error {
	if h.Name != prePush {
		return nil
	}
	input, err := h.Input(ctx)
	if err != nil {
		return err
	}
	return h.uploadLFS(ctx, input)
}

// mendScripts puts our scripts back where lefthook has displaced them. The check goes on regardless.
func (h hook) mendScripts(ctx context.Context) {
	binary, err := ownPath()
	if err != nil {
		return
	}
	if err := hooks.Mend(ctx, h.repo, binary); err != nil {
		h.Events.Warnf("%v", err)
	}
}

// verdict tells of a hook's findings. It fails, saying what was stopped, when
// one is an error or the check was incomplete.
func (h hook) verdict(result redact.Result, stopped string) error {
	h.Events.Findings(result.Findings)
	for _, failure := range result.Failures {
		h.Events.Failure(failure)
	}
	if !result.Incomplete() && !report.FailOnError.Fails(result.Findings) {
		return nil
	}
	h.Events.Notef("devtool: %s.", stopped)
	if result.Incomplete() {
		return errs.Exit(errs.ExitFailed)
	}
	return errs.Exit(errs.ExitRefused)
}
