package worktree

import (
	"cmp"
	"context"
	"errors"
	"io"
	"path/filepath"

	"golang.org/x/sync/errgroup"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/store"
	"devtool/worktree/internal/ports"
	"devtool/worktree/internal/setup"
)

// lockWorktree keeps two runs from setting up, or removing, one worktree at once.
func (p *Project) lockWorktree(ctx context.Context, path string) (unlock func(), err error) {
	file := filepath.Join(p.here.StateDir(), "locks", setup.Digest(path))
	unlock, err = store.TryLock(file)
	if !errors.Is(err, store.ErrLocked) {
		return unlock, err
	}
	p.emit(Note{"Waiting for another devtool that is busy with this worktree."})
	return store.Lock(ctx, file)
}

func (p *Project) portPool() ports.Pool {
	c := p.cfg.Worktree
	return ports.Pool{Range: ports.Range{First: c.PortFirst, Last: c.PortLast}, Count: c.PortCount}
}

func (p *Project) reservePorts(ctx context.Context, w *Workspace) error {
	held, err := ports.Reserve(ctx, w.Path, p.portPool())
	w.Port, w.PortEnd = held.First, held.Last
	return err
}

// setUp takes a worktree from wherever it stands to ready.
func (p *Project) setUp(ctx context.Context, w *Workspace, options CreateOptions) error {
	unlock, err := p.lockWorktree(ctx, w.Path)
	if err != nil {
		return err
	}
	defer unlock()
	stored, err := recordFile(p.here).Load() // the run that we waited for may have done the work
	if err != nil {
		return err
	}
	for _, r := range stored.Worktrees {
		if r.Path == w.Path {
			w.record = r
		}
	}
	tree, err := p.main.WorktreeAt(w.Path)
	if err != nil {
		return err
	}
	var reserving errgroup.Group // it waits on the disk
	reserving.Go(func() error { return p.reservePorts(ctx, w) })
	if err := cmp.Or(p.checkOut(ctx, w, tree), reserving.Wait()); err != nil {
		return err
	}
	if w.Created {
		defer p.hintAtEnvFiles(ctx, w) // after a failure too, which the lack of one may explain
	}
	onlyToRead := !options.Agreed && options.NoInstall && options.NoBuild
	if w.record.awaitsAgreement() && onlyToRead {
		p.emit(StepSkipped{"set-up", "it may be a fork's code"})
	} else if err := p.runSteps(ctx, w, tree, options); err != nil {
		return err
	}
	p.checkRedaction(ctx, w)
	return ctx.Err()
}

const checkOutLabel = "check out the files"

func (p *Project) checkOut(ctx context.Context, w *Workspace, tree *git.Repo) error {
	if !lacksFiles(tree) {
		return nil
	}
	if err := writeFiles.add(tree); err != nil {
		return err
	}
	populate := func(ctx context.Context, _ io.Writer) (string, error) {
		if err := p.supplyFilterKeys(ctx, w, tree); err != nil {
			return "", err
		}
		return "", tree.Populate(ctx)
	}
	if err := p.perform(ctx, step{label: checkOutLabel, run: populate}, w); err != nil {
		return err
	}
	return writeFiles.finish(tree)
}

// runSteps does each step whose inputs differ from when it was last finished.
func (p *Project) runSteps(ctx context.Context, w *Workspace, tree *git.Repo, options CreateOptions) error {
	if options.Agreed {
		if err := p.requireAgreement(ctx, w, true); err != nil {
			return err
		}
	}
	steps, err := p.steps(ctx, w, tree, options)
	if err != nil {
		return err
	}
	if len(steps) > 0 {
		if err := p.requireAgreement(ctx, w, false); err != nil {
			return err
		}
	}
	// A hook is the user's own, but many install or build what was checked out.
	if runHook.isPending(tree) && !w.record.awaitsAgreement() {
		if err := tree.AnnounceCheckout(ctx, w.head); err != nil {
			return errs.Errorf("the post-checkout hook failed: %w", err).WithHint(retryHint, w.Path)
		}
		if err := runHook.finish(tree); err != nil {
			return err
		}
	}
	for _, s := range steps {
		if s.isDone(w.record) {
			p.emit(StepSkipped{s.label, "done already"})
		} else if err := p.runStep(ctx, s, w, tree); err != nil {
			return err
		}
	}
	return nil
}

func (p *Project) runStep(ctx context.Context, s step, w *Workspace, tree *git.Repo) (err error) {
	if s.refusal != nil {
		return s.refusal
	}
	if w.record.Done == nil {
		w.record.Done = map[string]string{}
	}
	// Noted as begun, so that no other worktree copies half an install.
	w.record.Done[s.key] = ""
	if err := p.save(ctx, w.record); err != nil {
		return err
	}
	noteMade := func() {}
	if s.builds {
		if noteMade, err = p.watchIgnored(ctx, tree, &w.record); err != nil {
			return err
		}
	}
	err = p.perform(ctx, s, w)
	if err == nil {
		w.record.Done[s.key] = s.inputs
	}
	noteMade() // a step that failed has made files too
	return cmp.Or(err, p.save(ctx, w.record))
}

func (p *Project) checkRedaction(ctx context.Context, w *Workspace) {
	if p.options.Tools.RedactionFault == nil {
		return
	}
	fault, err := p.options.Tools.RedactionFault(ctx, w.Path)
	switch {
	case err != nil && ctx.Err() == nil:
		p.warnf("cannot tell whether redaction is live in this worktree: %v", err)
	case fault != "":
		p.warnf("redaction is not live in this worktree: %s", fault)
	}
}
