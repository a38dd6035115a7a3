package app

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"devtool/internal/errs"
	"devtool/release"
	"devtool/worktree"
)

// WorktreeView is where work on worktrees is shown. The zero value shows nothing.
type WorktreeView struct {
	Events func(worktree.Event)
	// FailedCheck is shown the check that stopped a merge.
	FailedCheck func(CheckResult)
	Streams     worktree.Streams // for a shell or an editor that is launched
}

// Worktrees opens the repository's worktrees, with workers and redaction wired in.
func (a *App) Worktrees(ctx context.Context, view WorktreeView) (*worktree.Project, error) {
	repo, cfg, err := a.Project(ctx)
	if err != nil {
		return nil, err
	}
	workers := worktreeWorkers{a, cfg}
	return worktree.New(ctx, a.Dir, repo, cfg, worktree.Options{
		Events:  view.Events,
		Streams: view.Streams,
		Confirm: a.Confirm,
		Tools: worktree.Tools{
			Workers: workers, Occupants: workers, Check: a.checkBeforeMerge(view), RedactionFault: redactionFault, RestoreValues: restoreValues,
		},
	})
}

// checkBeforeMerge is `devtool check` without GitHub, which a local merge should not depend on.
func (a *App) checkBeforeMerge(view WorktreeView) func(ctx context.Context, dir, base string) error {
	return func(ctx context.Context, dir, base string) error {
		start := time.Now()
		result, err := a.Check(ctx, CheckOptions{Dir: dir, Base: base, Offline: true})
		if err != nil {
			return err
		}
		if result.Count(release.Fail)+result.Count(release.Error) == 0 {
			if view.Events != nil {
				view.Events(worktree.StepDone{Label: "devtool check", Took: time.Since(start)})
			}
			return nil
		}
		if view.FailedCheck != nil {
			view.FailedCheck(result)
		}
		return errs.Refusef("`devtool check` objects, so nothing was merged").WithHint("mend that in %s, and run this command again", dir)
	}
}

// WorktreeLaunch is what to open in a worktree.
type WorktreeLaunch struct {
	worktree.LaunchOptions
	DryRun bool // it will only be described, so its agent need not be installed
}

// WorktreeLauncher is Worktrees for work that ends in a launch. It finds what
// would keep that from working before anything is made.
func (a *App) WorktreeLauncher(
	ctx context.Context, view WorktreeView, launch WorktreeLaunch,
) (*worktree.Project, *worktree.Launcher, error) {
	project, err := a.Worktrees(ctx, view)
	if err != nil {
		return nil, nil, err
	}
	launcher, err := project.Launcher(launch.LaunchOptions)
	if err != nil || launcher.Agent() == "" || launch.DryRun {
		return project, launcher, err
	}
	cfg, err := a.Config(ctx)
	if err == nil {
		_, err = InstalledAgent(cfg, launcher.Agent())
	}
	return project, launcher, err
}

// BranchForPrompt names a new branch after a prompt's first words. Two tasks that start alike never share one.
func (a *App) BranchForPrompt(ctx context.Context, prompt string) (string, error) {
	first := cmp.Or(worktree.BranchFor(prompt), "task")
	name := first
	for n := 2; ; n++ {
		known, err := a.KnowsBranch(ctx, name)
		if err != nil || !known {
			return name, err
		}
		name = fmt.Sprintf("%s-%d", first, n)
	}
}

// KnowsBranch reports whether a branch of this name exists here or, as last fetched, on any remote.
func (a *App) KnowsBranch(ctx context.Context, name string) (bool, error) {
	repo, err := a.Repo(ctx)
	if err != nil {
		return false, err
	}
	tips, err := repo.BranchTips(ctx, "refs/heads/"+name, "refs/remotes/*/"+name)
	return len(tips) > 0, err
}
