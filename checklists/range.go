package checklists

import (
	"cmp"
	"context"

	"devtool/internal/errs"
	"devtool/internal/git"
)

// ResolveRange turns the revisions that a user gave, either of which may be "",
// into the commits to compare. The base is where the two parted, so that what
// only the other branch gained is not taken for removed.
func ResolveRange(ctx context.Context, repo *git.Repo, baseRev, headRev string) (base, head git.ID, err error) {
	if headRev == "" {
		if err := repo.RequireWorktree(); err != nil {
			return "", "", errs.Errorf("%w", err).WithHint("name two commits with --base and --head")
		}
	}
	tip, err := repo.ResolveCommit(ctx, cmp.Or(headRev, "HEAD"))
	if headRev != "" {
		head = tip
	} else if err != nil {
		err = errs.Errorf("there is no commit to compare with").WithHint("make the first commit")
	}
	if err != nil {
		return "", "", err
	}
	name, rev := baseRev, baseRev
	if baseRev == "" {
		trunk, err := repo.DefaultBranch(ctx)
		if err != nil {
			return "", "", err
		}
		if name, rev = trunk.Name, trunk.Ref; rev == "" {
			return "", "", errs.Errorf("cannot find the default branch, so there is no merge base").
				WithHint("pass --base REV, or fetch the default branch and run `git remote set-head origin --auto`")
		}
	}
	other, err := repo.ResolveCommit(ctx, rev)
	if err != nil {
		return "", "", err
	}
	if base, err = repo.MergeBase(ctx, other, tip); base != "" {
		return base, head, nil
	}
	shallow, shallowErr := repo.IsShallow(ctx)
	switch missing := errs.Errorf("%s has no merge base with %s", cmp.Or(headRev, "HEAD"), name); {
	case baseRev != "" && headRev != "" && (shallow || err != nil) && ctx.Err() == nil: // the history between them is not here
		return other, head, nil
	case cmp.Or(err, shallowErr) != nil:
		return "", "", cmp.Or(err, shallowErr)
	case shallow:
		return "", "", missing.WithHint("this clone is shallow: run `git fetch --unshallow` (fetch-depth: 0 in actions/checkout), or pass --base and --head")
	default:
		return "", "", missing.WithHint("pass --base with a commit that this branch grew from")
	}
}
