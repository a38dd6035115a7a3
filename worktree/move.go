package worktree

import (
	"context"
	"errors"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/worktree/internal/advance"
)

// readyToMove looks afresh at a worktree whose branch is to be moved, and refuses if now is no time for that.
// It finishes a move that was cut short. The caller holds the worktree's lock.
func (p *Project) readyToMove(ctx context.Context, path string) (entry, *git.Repo, error) {
	e, tree, err := p.findCheckout(ctx, path)
	if err != nil {
		return e, nil, err
	}
	if operation := tree.Underway(); operation != "" {
		return e, nil, errs.Refusef("a %s is under way in %s", operation, e.name()).WithHint("finish it or abort it, in %s", e.Path)
	}
	if e.Branch == "" {
		return e, nil, errs.Refusef("%s is on no branch", e.Path).WithHint("run `git switch` there")
	}
	if err := p.requireNoAgentAtWork(ctx, e); err != nil {
		return e, nil, err
	}
	if !advance.Interrupted(tree) {
		return e, tree, nil
	}
	p.emit(Note{"Finishing a move of " + e.Branch + " that was cut short."})
	abandoned, err := advance.Resume(ctx, tree)
	if err != nil {
		return e, nil, err
	}
	if abandoned != nil {
		p.warnf("%s has moved since, so that is given up; its files from before are in the tree %s", abandoned.Branch, abandoned.From.Files.Short())
	}
	return p.findCheckout(ctx, path)
}

// moveBranch takes a checked-out branch to another commit, with the uncommitted work in its folder.
func (p *Project) moveBranch(ctx context.Context, tree *git.Repo, branch string, from, to git.ID, reason string) error {
	if from == to {
		return nil
	}
	move, err := advance.Plan(ctx, tree, git.Move{Ref: "refs/heads/" + branch, From: from, To: to}, reason)
	if blocked, ok := errors.AsType[*advance.BlockedError](err); ok {
		return errs.Refusef("in %s, %w", branch, blocked).WithHint("it is as it was; commit that work or move it away, in %s", tree.Root)
	}
	if err != nil {
		return err
	}
	if err := move.Apply(ctx, tree); err != nil {
		return err
	}
	p.followSubmodules(ctx, tree, from, to)
	return nil
}

// followSubmodules only warns, as the branch has moved already.
func (p *Project) followSubmodules(ctx context.Context, tree *git.Repo, from, to git.ID) {
	changes, err := tree.Diff(ctx, from, to)
	var moved []string
	for _, change := range changes {
		if change.New.Mode == git.ModeSubmodule {
			moved = append(moved, change.New.Path)
		}
	}
	if err == nil && moved != nil {
		err = tree.Network(p.attended()).CheckOutSubmodules(ctx, moved)
	}
	if err != nil {
		p.warnf("the submodules in %s may be out of date: %v", tree.Root, err)
		p.emit(Hint{"run `git submodule update` there"})
	}
}
