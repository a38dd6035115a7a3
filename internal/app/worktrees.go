package app

import (
	"context"

	"devtool/worktree"
)

// WorktreeView is where work on worktrees is shown. The zero value shows nothing.
type WorktreeView struct {
	Events  func(worktree.Event)
	Streams worktree.Streams // for a shell or an editor that is launched
}

// Worktrees opens the repository's worktrees, with workers and redaction wired in.
func (a *App) Worktrees(ctx context.Context, view WorktreeView) (*worktree.Project, error) {
	repo, cfg, err := a.Project(ctx)
	if err != nil {
		return nil, err
	}
	return worktree.New(ctx, a.Dir, repo, cfg, worktree.Options{
		Events:  view.Events,
		Streams: view.Streams,
		Confirm: a.Confirm,
		Tools:   worktree.Tools{Workers: a.workersForWorktrees(cfg), RedactionFault: redactionFault, RestoreValues: restoreValues},
	})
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
	if err != nil || launch.Agent == "" || launch.DryRun {
		return project, launcher, err
	}
	cfg, err := a.Config(ctx)
	if err == nil {
		_, err = InstalledAgent(cfg, launch.Agent)
	}
	return project, launcher, err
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
