package worktree

import (
	"cmp"
	"context"
	"os"
	"time"

	"devtool/internal/errs"
	"devtool/internal/git"
)

// ensureWorktree sees that the branch and the worktree exist, so far without files.
// It looks afresh under the lock, since another run may have been quicker.
func (p *Project) ensureWorktree(ctx context.Context, r request) (*Workspace, error) {
	unlock, err := p.lockRepository(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	d, err := p.decide(ctx, r)
	if err != nil {
		return nil, err
	}
	if d.existing != nil {
		err = p.repair(ctx, &d)
	} else {
		err = p.add(ctx, &d, r.remoteInfo.upstream)
	}
	return d.workspace(r.remoteInfo), err
}

func (p *Project) add(ctx context.Context, d *decision, up upstream) error {
	if err := p.fetchAll(ctx, d.fetches); err != nil {
		return err
	}
	began := time.Now()
	if err := p.recordDefaultBranch(ctx, up, d.tips); err != nil {
		return err
	}
	start, err := p.locateStart(ctx, d, up)
	if err != nil {
		return err
	}
	d.head = cmp.Or(start, d.tips["refs/heads/"+d.record.Branch])
	// The record comes first: a fork's branch must never exist without one.
	d.record.forgetSetUp()
	if err := p.save(ctx, d.record); err != nil {
		return err
	}
	if d.source == fromRemote {
		if err := p.main.SetUpstream(ctx, d.record.Branch, d.remote); err != nil {
			return err
		}
	}
	if err := p.register(ctx, d.record, start); err != nil {
		return err
	}
	p.stepDone(d.label(), began)
	if d.source == fromBase && d.start == up.trunk.Ref {
		p.hintAtStaleFork(ctx, up, start, d.tips)
	}
	if d.source == fromPull {
		return p.main.DeleteRef(ctx, d.start)
	}
	return nil
}

// locateStart gives the commit for a branch that is not here yet, and notes
// in the record what the branch brings with it.
func (p *Project) locateStart(ctx context.Context, d *decision, up upstream) (start git.ID, err error) {
	tip := d.tips["refs/heads/"+d.record.Branch]
	if d.source != fromLocal {
		start = d.tips[d.start]
		if start == "" || len(d.fetches) > 0 { // a fetch may have moved it
			if start, err = p.here.ResolveCommit(ctx, d.start); err != nil {
				return "", err
			}
		}
		tip = start
	}
	if d.source == fromBase || d.source == fromPull {
		d.record.Start = start
	}
	if d.source == fromBase && d.start != up.trunk.Ref {
		d.record.Base = d.baseRef()
	}
	d.record.Landed = ""
	unmoved := d.source == fromLocal && tip == d.record.Start
	if d.source == fromBase || unmoved || up.trunk.Ref == "" {
		return start, nil
	}
	trunk, err := p.main.Lookup(ctx, up.trunk.Ref)
	if err != nil || trunk == "" {
		return start, err
	}
	merged, err := p.main.IsAncestor(ctx, tip, trunk)
	d.record.Inherited = d.record.Inherited || !merged
	return start, err
}

// register adds the worktree to git, with its files and its hook left to do.
func (p *Project) register(ctx context.Context, r record, start git.ID) error {
	if err := p.hideFromMain(r.Path); err != nil {
		return err
	}
	if err := p.main.AddWorktree(ctx, r.Path, r.Branch, start); err != nil {
		return errs.Errorf("cannot add a worktree at %s: %w", r.Path, err).WithHint("mend that, then run this command again")
	}
	tree, err := p.main.WorktreeAt(r.Path)
	if err != nil {
		return err
	}
	return addPendingSteps(tree)
}

// repair mends what a deleted folder or a killed run has left.
func (p *Project) repair(ctx context.Context, d *decision) error {
	e := d.existing
	files, _ := os.ReadDir(e.Path)
	empty := len(files) <= 1 // but for .git
	halfAdded := e.LockReason == git.BeingAdded && empty && d.record.Branch != ""
	if !halfAdded && !e.Missing {
		p.emit(StepSkipped{"worktree of " + e.name(), "exists already"})
		if d.record.Pull == e.record.Pull && d.record.Fork == e.record.Fork {
			return nil
		}
		return p.save(ctx, d.record)
	}
	if !halfAdded && e.Locked { // perhaps on a disk that is not plugged in
		return lockedError(*e)
	}
	began := time.Now()
	tree, err := p.main.RegisteredAt(e.Path)
	if err != nil {
		return err
	}
	d.record.forgetSetUp()
	if err := p.save(ctx, d.record); err != nil {
		return err
	}
	if halfAdded {
		err = p.registerAgain(ctx, tree, d.record)
	} else {
		err = relink(tree)
	}
	if err != nil {
		return err
	}
	p.stepDone("restore the folder of "+e.name(), began)
	return nil
}

func (p *Project) registerAgain(ctx context.Context, tree *git.Repo, r record) error {
	if err := tree.Unregister(); err != nil {
		return err
	}
	return p.register(ctx, r, "")
}

// relink gives a worktree its folder back, with the files left to do.
func relink(tree *git.Repo) error {
	if err := addPendingSteps(tree); err != nil {
		return err
	}
	return tree.Relink()
}

func lockedError(e entry) error {
	return errs.Refusef("%s is locked: %s", e.Path, cmp.Or(e.LockReason, "no reason was given")).
		WithHint("if it need not be, run `git worktree unlock` on it")
}
