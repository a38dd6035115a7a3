package worktree

import (
	"cmp"
	"context"
	"os"
	"time"

	"devtool/internal/errs"
	"devtool/internal/git"
)

// place sees that the branch and the worktree exist, so far without files.
// It looks afresh under the lock, since another run may have been quicker.
func (p *Project) place(ctx context.Context, r request) (*Workspace, error) {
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
		err = p.resume(ctx, &d)
	} else {
		err = p.add(ctx, &d, r.news.upstream)
	}
	return d.workspace(r.news), err
}

func (p *Project) add(ctx context.Context, d *decision, up upstream) error {
	if err := p.fetchAll(ctx, d.fetches); err != nil {
		return err
	}
	began := time.Now()
	if err := p.noteTrunk(ctx, up, d.tips); err != nil {
		return err
	}
	start, err := p.locateStart(ctx, d, up)
	if err != nil {
		return err
	}
	d.head = cmp.Or(start, d.tips["refs/heads/"+d.record.Branch])
	// The record comes first: a fork's branch must never exist without one.
	d.record.Done, d.record.Made = nil, nil
	if err := p.save(ctx, d.record); err != nil {
		return err
	}
	if d.origin == fromRemote {
		if err := p.main.SetUpstream(ctx, d.record.Branch, d.remote); err != nil {
			return err
		}
	}
	if err := p.register(ctx, d.record, start); err != nil {
		return err
	}
	p.finished(d.label(), began)
	if d.origin == fromPull {
		return p.main.DeleteRef(ctx, d.start)
	}
	return nil
}

// locateStart gives the commit for a branch that is not here yet, and notes
// in the record what the branch brings with it.
func (p *Project) locateStart(ctx context.Context, d *decision, up upstream) (start git.ID, err error) {
	tip := d.tips["refs/heads/"+d.record.Branch]
	if d.origin != fromLocal {
		if start = d.tips[d.start]; start == "" || len(d.fetches) > 0 {
			if start, err = p.here.ResolveCommit(ctx, d.start); err != nil {
				return "", err
			}
		}
		tip = start
	}
	if d.origin == fromBase || d.origin == fromPull {
		d.record.Start = start
	}
	if d.origin == fromBase || tip == d.record.Start && d.origin == fromLocal || up.trunk.Ref == "" {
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
	return addChores(tree)
}

// resume mends what a deleted folder or a killed run has left.
func (p *Project) resume(ctx context.Context, d *decision) error {
	e := d.existing
	files, _ := os.ReadDir(e.Path)
	halfAdded := e.LockReason == git.BeingAdded && len(files) <= 1 && d.record.Branch != ""
	if !halfAdded && !e.Missing {
		p.skipped("worktree of "+e.name(), "exists already")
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
	d.record.Done, d.record.Made = nil, nil
	if err := p.save(ctx, d.record); err != nil {
		return err
	}
	if halfAdded {
		if err = tree.Unregister(); err == nil {
			err = p.register(ctx, d.record, "")
		}
	} else if err = addChores(tree); err == nil {
		err = tree.Relink()
	}
	if err == nil {
		p.finished("restore the folder of "+e.name(), began)
	}
	return err
}

func lockedError(e entry) error {
	return errs.Refusef("%s is locked: %s", e.Path, cmp.Or(e.LockReason, "no reason was given")).
		WithHint("if it need not be, run `git worktree unlock` on it")
}
