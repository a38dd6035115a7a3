package worktree

import (
	"context"
	"os"
	"slices"

	"devtool/internal/git"
)

// HoldsStrangersCode reports whether a worktree has a fork's pull request that
// the user has not agreed to run. ref, unless it is "", is about to be checked out there.
func HoldsStrangersCode(ctx context.Context, tree *git.Repo, ref string) (bool, error) {
	all, err := recordFile(tree).Load()
	strangers := slices.DeleteFunc(all.Worktrees, func(r record) bool { return !r.awaitsAgreement() })
	if err != nil || len(strangers) == 0 {
		return false, err
	}
	if ref == "" {
		branch, err := tree.Branch(ctx)
		if err != nil {
			return false, err
		}
		ref = "refs/heads/" + branch
	}
	return slices.ContainsFunc(strangers, func(r record) bool { return ref == "refs/heads/"+r.Branch || sameFolder(r.Path, tree.Root) }), nil
}

func sameFolder(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}
