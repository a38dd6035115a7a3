package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/run"
	"devtool/internal/store"
	"devtool/internal/words"
	"devtool/worktree/internal/ports"
	"devtool/worktree/internal/setup"
)

// lockWorktree keeps two runs from setting up, or removing, one worktree at once.
func (p *Project) lockWorktree(ctx context.Context, path string) (unlock func(), err error) {
	file := filepath.Join(p.here.StateDir(), "locks", setup.Digest(path))
	if unlock, err = store.TryLock(file); !errors.Is(err, store.ErrLocked) {
		return unlock, err
	}
	p.term.Err.Printf("Waiting for another devtool that is busy with this worktree.\n")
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
	if w.record.awaitsAgreement() && !options.Agreed && options.NoInstall && options.NoBuild {
		p.skipped("set-up", "it may be a fork's code")
	} else if err := p.runSteps(ctx, w, tree, options); err != nil {
		return err
	}
	p.checkRedaction(ctx, w)
	return ctx.Err()
}

func (p *Project) checkOut(ctx context.Context, w *Workspace, tree *git.Repo) error {
	if !unfinished(tree) {
		return nil
	}
	if err := writeFiles.add(tree); err != nil {
		return err
	}
	err := p.perform(ctx, step{label: "check out the files", run: func(ctx context.Context, _ io.Writer) error { return tree.Populate(ctx) }}, w)
	if err != nil {
		return err
	}
	return writeFiles.finish(tree)
}

// runSteps does each step whose inputs differ from when it was last finished.
func (p *Project) runSteps(ctx context.Context, w *Workspace, tree *git.Repo, options CreateOptions) error {
	if options.Agreed {
		if err := p.agree(ctx, w, true); err != nil {
			return err
		}
	}
	steps, err := p.steps(ctx, w, tree, options)
	if err != nil {
		return err
	}
	if len(steps) > 0 {
		if err := p.agree(ctx, w, false); err != nil {
			return err
		}
	}
	// A hook is the user's own, but many install or build what was checked out.
	if runHook.pending(tree) && !w.record.awaitsAgreement() {
		if err := tree.AnnounceCheckout(ctx, w.head); err != nil {
			return errs.Errorf("the post-checkout hook failed: %w", err).WithHint(retryHint, w.Path)
		}
		if err := runHook.finish(tree); err != nil {
			return err
		}
	}
	for _, s := range steps {
		if s.isDone(w.record) {
			p.skipped(s.label, "done already")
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
	if err = p.perform(ctx, s, w); err == nil {
		w.record.Done[s.key] = s.inputs
	}
	noteMade() // a step that failed has made files too
	return cmp.Or(err, p.save(ctx, w.record))
}

const retryHint = "the worktree is at %s; run this command again to carry on from this step"

// perform runs a step, and shows its progress, its time and, if it fails, the end of its output.
func (p *Project) perform(ctx context.Context, s step, w *Workspace) error {
	var output run.Tail
	start := time.Now()
	var stop func()
	if s.prompts {
		stop = p.waitingOn(s.label)
	} else {
		stop = p.term.Progress(func() string {
			return fmt.Sprintf("… %s  %ds  %s", s.label, int(time.Since(start).Seconds()), strings.Join(lastLines(output.String(), 1), ""))
		})
	}
	err := s.run(ctx, &output)
	if stop(); err == nil {
		p.finished(cmp.Or(s.outcome(), s.label), start)
		return nil
	}
	p.failed(s.label, start)
	if ctx.Err() != nil {
		return errs.Errorf("interrupted").WithHint(retryHint, w.Path)
	}
	for _, line := range lastLines(output.String(), tailLines) {
		p.term.Err.Printf("  │ %s\n", words.Safe(line))
	}
	if exit, ok := errors.AsType[*run.ExitError](err); ok && exit.Stderr == "" && exit.Code > 0 {
		return errs.Errorf("`%s` failed with status %d", s.label, exit.Code).WithHint(retryHint+"%s", w.Path, s.advice)
	}
	if errors.Is(err, run.ErrNotFound) {
		return errs.Errorf("%w", err).WithHint("%s, or pass --no-install --no-build", errs.Hint(err))
	}
	return errs.Errorf("%s: %w", s.label, err).WithHint(retryHint, w.Path)
}

// agree makes sure that the user wants a fork's code run. given is --yes.
func (p *Project) agree(ctx context.Context, w *Workspace, given bool) error {
	if !w.record.awaitsAgreement() {
		return nil
	}
	if !given {
		problem := fmt.Sprintf("pull request #%d is, or may be, from a fork", w.record.Pull)
		if !p.term.Interactive() {
			return errs.Errorf("%s, so nothing in it was run", problem).WithHint("read it in %s, then pass --yes", w.Path)
		}
		p.term.Warnf("%s; you can read it in\n%s", problem, w.Path)
		yes, err := p.term.Confirm(ctx, "Run its code as you, with your ignored files and redacted values?", "--yes")
		if err != nil {
			return err
		}
		if !yes {
			return errs.Refusef("nothing was run").WithHint("run this command again when you have read it")
		}
	}
	w.record.Agreed = true
	if err := p.save(ctx, w.record); err != nil || p.tools.RestoreValues == nil {
		return err
	}
	if err := p.tools.RestoreValues(ctx, w.Path); err != nil {
		p.term.Warnf("cannot fill in your redacted values: %v", err)
	}
	return nil
}

func (p *Project) checkRedaction(ctx context.Context, w *Workspace) {
	switch fault, err := p.tools.RedactionFault(ctx, w.Path); {
	case err != nil && ctx.Err() == nil:
		p.term.Warnf("cannot tell whether redaction is live in this worktree: %v", err)
	case fault != "":
		p.term.Warnf("redaction is not live in this worktree: %s", fault)
	}
}
