package app

import (
	"cmp"
	"context"
	"errors"
	"path"

	"devtool/internal/ci"
	"devtool/internal/errs"
	"devtool/internal/git"
)

const baseHint = "say what to compare with, as in `devtool check --base origin/main`"

// findChange gives a range with a base, all of whose commits are in the clone.
func findChange(ctx context.Context, repo *git.Repo, options CheckOptions) (ci.Range, error) {
	job := options.Job
	if options.Base != "" || job.Service == "" {
		return branchChange(ctx, repo, options.Base, job)
	}
	change, err := job.Change(ctx, repo)
	switch {
	case errors.Is(err, ci.ErrNoRange):
		return change, errs.Errorf("in %s, %w, so nothing was checked", job.Service, err).WithHint(baseHint)
	case err == nil && change.Base == "":
		return change, errs.Errorf("this checkout has no earlier state of %s to compare with", cmp.Or(job.Tag, job.Branch, "the branch")).
			WithHint("%s; `devtool redact history` scans it whole", baseHint)
	}
	return change, err
}

// branchChange is HEAD against a revision, by default the default branch.
func branchChange(ctx context.Context, repo *git.Repo, base string, job ci.Job) (change ci.Range, err error) {
	if change.Head, err = repo.Lookup(ctx, "HEAD^{commit}"); err != nil {
		return change, err
	}
	if change.Head == "" {
		return change, errs.Errorf("there is no commit to check").WithHint("make the first commit")
	}
	change.Name = base
	if base == "" {
		trunk, err := repo.DefaultBranch(ctx)
		if err != nil {
			return change, err
		}
		if trunk.Ref == "" {
			return change, errs.Errorf("cannot find the default branch").WithHint(baseHint)
		}
		base, change.Name = trunk.Ref, path.Join(trunk.Remote, trunk.Name)
	}
	if change.Base, err = repo.ResolveCommit(ctx, base); err != nil {
		return change, err
	}
	if change.Name == string(change.Base) {
		change.Name = change.Base.Short()
	}
	if change.Branch, err = repo.BranchNamedBy(ctx, base); err != nil {
		return change, err
	}
	change.Branch = cmp.Or(change.Branch, job.Target)
	return change, job.RequireWhole(ctx, repo, change.Selection())
}
