package worktree

import (
	"context"
	"fmt"
	"slices"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/store"
)

// HoldsUntrustedFork reports whether a worktree has a fork's pull request that
// the user has not agreed to run. ref, unless it is "", is about to be checked out there.
func HoldsUntrustedFork(ctx context.Context, tree *git.Repo, ref string) (bool, error) {
	all, err := recordFile(tree).Load()
	forks := slices.DeleteFunc(all.Worktrees, func(r record) bool { return !r.awaitsAgreement() })
	if err != nil || len(forks) == 0 {
		return false, err
	}
	if ref == "" {
		branch, err := tree.Branch(ctx)
		if err != nil {
			return false, err
		}
		ref = "refs/heads/" + branch
	}
	return slices.ContainsFunc(forks, func(r record) bool {
		return ref == "refs/heads/"+r.Branch || store.SameFile(r.Path, tree.Root)
	}), nil
}

// requireAgreement makes sure that the user wants a fork's code run. given means that they said so in advance.
func (p *Project) requireAgreement(ctx context.Context, w *Workspace, given bool) error {
	if !w.record.awaitsAgreement() {
		return nil
	}
	if !given {
		if err := p.askAboutFork(ctx, w); err != nil {
			return err
		}
	}
	w.record.Agreed = true
	if err := p.save(ctx, w.record); err != nil {
		return err
	}
	if restore := p.options.Tools.RestoreValues; restore != nil {
		if err := restore(ctx, w.Path); err != nil {
			p.warnf("cannot fill in your redacted values: %v", err)
		}
	}
	return nil
}

// askAboutFork fails unless the answer is yes.
func (p *Project) askAboutFork(ctx context.Context, w *Workspace) error {
	problem := fmt.Sprintf("pull request #%d is, or may be, from a fork", w.record.Pull)
	if !p.attended() {
		return errs.Errorf("%s, so nothing in it was run", problem).WithHint("read it in %s, then pass --yes", w.Path)
	}
	p.warnf("%s; you can read it in\n%s", problem, w.Path)
	yes, err := p.options.Confirm(ctx, "Run its code as you, with your ignored files and redacted values?")
	if err == nil && !yes {
		return errs.Refusef("nothing was run").WithHint("run this command again when you have read it")
	}
	return err
}
