package app

import (
	"cmp"
	"context"
	"fmt"

	"devtool/internal/ci"
	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/release"
)

// CheckOptions say which change Check looks at. With none set, it is the
// branch of the app's folder against the default branch.
type CheckOptions struct {
	Dir     string // a checkout other than the app's own
	Base    string // a revision
	Title   string
	Offline bool
	Strict  bool   // a warning fails its gate
	Job     ci.Job // gives what is not set above; the zero Job outside CI
}

// CheckedChange is what Check looked at.
type CheckedChange struct {
	Base       string `json:"base"` // its name
	BaseCommit git.ID `json:"base_commit"`
	Commit     git.ID `json:"commit"`
	Commits    int    `json:"commits"`
	Policy     git.ID `json:"policy"` // the commit whose settings were used
}

// CheckResult is the answer of Check. The change may be merged when no gate's status is Fail or Error.
type CheckResult struct {
	release.Result
	Change CheckedChange
}

// Check runs the gates of a change on its commits, with the team's policy as the base has it.
func (a *App) Check(ctx context.Context, options CheckOptions) (CheckResult, error) {
	repo, err := a.checkoutAt(ctx, options.Dir)
	if err != nil {
		return CheckResult{}, err
	}
	change, err := findChange(ctx, repo, options)
	if err != nil {
		return CheckResult{}, err
	}
	policy := cmp.Or(change.Policy, change.Base)
	governed, err := a.governedBy(ctx, repo, policy)
	if err != nil {
		return CheckResult{}, fmt.Errorf("in %s, whose policy applies: %w", change.Name, err)
	}
	redactor, err := governed.Redactor(ctx)
	if err != nil {
		return CheckResult{}, fmt.Errorf("in %s, whose policy applies: %w", change.Name, err)
	}
	a.WarnOfNotes(redactor)
	if err := a.warnOfUncommitted(ctx, repo, options.Job); err != nil {
		return CheckResult{}, err
	}
	commits, err := repo.CommitIDs(ctx, change.Selection())
	if err != nil {
		return CheckResult{}, err
	}
	if len(commits) == 0 && options.Job.Event == ci.PullRequest {
		return CheckResult{}, errs.Errorf("the checkout has no commit beyond %s, so the pull request was not checked", change.Name).
			WithHint("check out the pull request, or name an earlier base with --base")
	}

	stop := a.Events.Progress(func() string { return "Checking the change" })
	defer stop()
	result, err := release.CheckChange(ctx, repo, governed.config, release.ChangeOptions{
		Base: change.Base, Head: change.Head, BaseName: change.Name, Target: change.Branch,
		Number: options.Job.Number, Title: cmp.Or(options.Title, options.Job.Title), Author: options.Job.Author,
		Offline: options.Offline, Strict: options.Strict,
		Tools: releaseTools{app: governed, root: repo.Root},
		PolicyEdits: func(ctx context.Context) ([]report.Finding, error) {
			return governed.policyEdits(ctx, change)
		},
	})
	// Titles and subjects are quoted, and may hold the very secret that was found.
	for i := range result.Findings {
		result.Findings[i].Message = redactor.Mask(result.Findings[i].Message)
	}
	checked := CheckedChange{Base: change.Name, BaseCommit: change.Base, Commit: change.Head, Commits: len(commits), Policy: policy}
	return CheckResult{result, checked}, err
}

func (a *App) checkoutAt(ctx context.Context, dir string) (*git.Repo, error) {
	if dir == "" {
		return a.Repo(ctx)
	}
	return git.OpenAt(ctx, dir)
}

// governedBy is an app for repo whose tools take the team's files from a commit.
func (a *App) governedBy(ctx context.Context, repo *git.Repo, commit git.ID) (*App, error) {
	cfg, err := config.LoadAt(ctx, repo, commit)
	return &App{Options: Options{Dir: repo.Root, Events: a.Events}, repo: repo, config: cfg}, err
}

// warnOfUncommitted keeps quiet in CI, where earlier steps leave files behind.
func (a *App) warnOfUncommitted(ctx context.Context, repo *git.Repo, job ci.Job) error {
	if job.Service != "" || repo.Root == "" {
		return nil
	}
	status, err := repo.Status(ctx)
	if err == nil && len(status.Changed) > 0 {
		a.Events.Warnf("only commits are checked, and this checkout has changes that are not committed")
	}
	return err
}
