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
	if repo == nil {
		return "", "", git.ErrNoRepo
	}
	headTip, err := resolveHead(ctx, repo, headRev)
	if err != nil {
		return "", "", err
	}
	if headRev != "" {
		head = headTip
	}
	baseName, baseTip, err := resolveBase(ctx, repo, baseRev)
	if err != nil {
		return "", "", err
	}
	base, err = repo.MergeBase(ctx, baseTip, headTip)
	if base != "" {
		return base, head, nil
	}

	shallow, shallowErr := repo.IsShallow(ctx)
	bothNamed := baseRev != "" && headRev != ""
	historyIsMissing := shallow || err != nil
	if bothNamed && historyIsMissing && ctx.Err() == nil {
		return baseTip, head, nil
	}
	if err := cmp.Or(err, shallowErr); err != nil {
		return "", "", err
	}
	hint := "pass --base with a commit that this branch grew from"
	if shallow {
		hint = "this clone is shallow: run `git fetch --unshallow` (fetch-depth: 0 in actions/checkout), or pass --base and --head"
	}
	return "", "", errs.Errorf("%s has no merge base with %s", cmp.Or(headRev, "HEAD"), baseName).WithHint("%s", hint)
}

// resolveHead gives the commit that rev names, by default the one under the working tree.
func resolveHead(ctx context.Context, repo *git.Repo, rev string) (git.ID, error) {
	if rev != "" {
		return repo.ResolveCommit(ctx, rev)
	}
	if err := repo.RequireWorktree(); err != nil {
		return "", errs.Errorf("%w", err).WithHint("name two commits with --base and --head")
	}
	tip, err := repo.ResolveCommit(ctx, "HEAD")
	if err != nil {
		return "", errs.Errorf("there is no commit to compare with").WithHint("make the first commit")
	}
	return tip, nil
}

// resolveBase gives the commit that rev names, by default the tip of the default branch.
func resolveBase(ctx context.Context, repo *git.Repo, rev string) (name string, tip git.ID, err error) {
	name = rev
	if rev == "" {
		trunk, err := repo.DefaultBranch(ctx)
		if err != nil {
			return "", "", err
		}
		if trunk.Ref == "" {
			return "", "", errs.Errorf("cannot find the default branch, so there is no merge base").
				WithHint("pass --base REV, or fetch the default branch and run `git remote set-head origin --auto`")
		}
		name, rev = trunk.Name, trunk.Ref
	}
	tip, err = repo.ResolveCommit(ctx, rev)
	return name, tip, err
}
