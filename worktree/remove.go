package worktree

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"strings"

	"devtool/internal/errs"
	"devtool/worktree/internal/editor"
	"devtool/worktree/internal/ports"
)

// Removal is a worktree that was removed.
type Removal struct {
	Path          string `json:"path"`
	Branch        string `json:"branch"`
	BranchDeleted bool   `json:"branch_deleted"`
	// Ignored has the dependencies, build output and copies that went with it.
	Ignored []string `json:"ignored,omitempty"`
}

// Remove deletes each target's worktree, ports, editor data and worker. Unless
// forced, it refuses one that holds work that is nowhere else. A branch with
// commits that are not merged is always kept.
//
// report, unless it is nil, is called before the workers are closed, as we may be running in one.
func (p *Project) Remove(ctx context.Context, targets []string, force bool, report func([]Removal) error) error {
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return err
	}
	var paths []string
	for _, target := range targets {
		e, err := s.findByName(p.dir, target)
		if err != nil {
			return err
		}
		paths = append(paths, e.Path)
	}
	return p.removeAll(ctx, paths, removeRules{force: force}, report)
}

type removeRules struct{ force, onlyMerged bool }

func (p *Project) removeAll(ctx context.Context, paths []string, rules removeRules, report func([]Removal) error) error {
	removed := []Removal{} // not nil, for JSON
	var gone []string
	var failure error
	for _, path := range paths {
		removal, err := p.remove(ctx, path, rules)
		if removal != nil {
			removed = append(removed, *removal)
			gone = append(gone, path)
		}
		if err != nil && failure != nil {
			p.emit(Failure{failure})
		}
		failure = cmp.Or(err, failure)
		if ctx.Err() != nil {
			break
		}
	}
	if report != nil && (failure == nil || len(removed) > 0) {
		failure = cmp.Or(failure, report(removed))
	}
	return cmp.Or(failure, p.options.Tools.Workers.Close(context.WithoutCancel(ctx), gone))
}

// remove looks afresh under the worktree's lock: time may have passed at a prompt.
func (p *Project) remove(ctx context.Context, path string, rules removeRules) (*Removal, error) {
	unlock, err := p.lockWorktree(ctx, path)
	if err != nil {
		return nil, err
	}
	defer unlock()
	s, err := p.readWorktrees(ctx)
	if err != nil || s.at(path) == nil {
		return nil, err
	}
	e := *s.at(path)
	if err := s.removable(e); err != nil {
		return nil, err
	}
	found, err := p.checkRemoval(ctx, e, rules)
	if err != nil {
		return nil, err
	}
	ran, err := p.runBeforeRemove(ctx, &e)
	if err != nil && (!rules.force || ctx.Err() != nil) {
		return nil, err
	}
	if err != nil {
		p.warnf("%v", err)
	}
	if ran && !rules.force { // the commands took time, and may have written files or commits
		if e, found, err = p.checkRemovalAgain(ctx, e, rules); err != nil {
			return nil, err
		}
	}
	removal, err := p.deleteWorktree(ctx, e, found.withBranch)
	if removal != nil {
		removal.Ignored = found.ignored
	}
	return removal, err
}

// clearance is what goes with a worktree that may be removed.
type clearance struct {
	withBranch bool
	ignored    []string
}

// checkRemoval holds the refusals that --force turns into warnings.
func (p *Project) checkRemoval(ctx context.Context, e entry, rules removeRules) (clearance, error) {
	if err := p.requireNoAgentAtWork(ctx, e); err != nil {
		if !rules.force {
			return clearance{}, err
		}
		p.warnf("%v", err)
	}
	trunk, err := p.trunkTips(ctx)
	if err != nil {
		return clearance{}, err
	}
	mergeStatuses, err := p.mergeStatuses(ctx, trunk, []entry{e})
	if err != nil {
		return clearance{}, err
	}
	merged := mergeStatuses[0].merged
	if rules.onlyMerged && !merged {
		return clearance{}, errs.Refusef("%s has changed since it was shown, so it was kept", e.name())
	}
	held, err := p.contentsOf(ctx, e, trunk, merged)
	if err != nil && !rules.force {
		return clearance{}, errs.Errorf("cannot tell what %s holds: %w", e.Path, err).WithHint("--force removes it unchecked")
	}
	return clearance{e.branchCanGo(trunk.name, merged), held.ignored}, p.checkLosses(e, held, rules.force)
}

// checkRemovalAgain is checkRemoval of the worktree as it is now.
func (p *Project) checkRemovalAgain(ctx context.Context, earlier entry, rules removeRules) (entry, clearance, error) {
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return earlier, clearance{}, err
	}
	e := s.at(earlier.Path)
	if e == nil {
		return earlier, clearance{}, errs.Errorf("%s is no longer a worktree", earlier.Path).WithHint("check worktree.before_remove")
	}
	found, err := p.checkRemoval(ctx, *e, rules)
	return *e, found, err
}

// checkLosses refuses to lose work or, when forced, warns of it.
func (p *Project) checkLosses(e entry, held contents, force bool) error {
	if len(held.lost) == 0 {
		return nil
	}
	lost := strings.Join(held.lost, "\n")
	if !force {
		hint := "commit and push it, or move it out; --force removes the worktree anyway"
		if e.Missing {
			hint = "bring the folder back with `devtool worktree " + e.name() + "`, or if it was moved\n" +
				"run `git worktree repair` there; --force removes the worktree anyway"
		}
		if held.edited {
			hint += "\nwhere only redacted values differ, run `devtool redact apply` there first"
		}
		return errs.Refusef("worktree %s has work that is nowhere else:\n%s", e.name(), lost).WithHint("%s", hint)
	}
	p.warnf("removing worktree %s in spite of:\n%s", e.name(), lost)
	if e.Branch == "" {
		p.emit(Hint{"its last commit was " + string(e.Head)})
	}
	return nil
}

// doomedFolder is where a worktree's files lie while they are deleted.
func doomedFolder(path string) string {
	return filepath.Join(filepath.Dir(path), "."+filepath.Base(path)+".devtool-removing")
}

// deleteFolder first moves it aside in one step, so that a kill never leaves half a worktree.
func (p *Project) deleteFolder(ctx context.Context, e entry) error {
	doomed := doomedFolder(e.Path)
	if err := os.RemoveAll(doomed); err != nil {
		return err
	}
	movedAside := os.Rename(e.Path, doomed) == nil // a mount point cannot be, and git empties it in place
	if err := p.main.RemoveWorktree(ctx, e.Path); err != nil {
		if movedAside {
			return errors.Join(err, os.Rename(doomed, e.Path))
		}
		return err
	}
	if err := os.RemoveAll(doomed); err != nil {
		p.warnf("some of its files are left: %v", err)
	}
	return nil
}

// branchCanGo reports whether the worktree's branch should be deleted with it.
func (e entry) branchCanGo(trunk string, merged bool) bool {
	switched := e.record.Branch != "" && e.Branch != e.record.Branch
	if e.Branch == "" || e.Branch == trunk || switched {
		return false
	}
	if e.Head == e.record.Start { // nothing was committed on it
		return true
	}
	// A long-lived branch such as "develop" is neither ours nor an issue's.
	ours := e.issue != 0 || e.record.Start != ""
	return merged && ours
}

// removable holds the refusals that --force does not override.
func (s *worktreeList) removable(e entry) error {
	if e.Main {
		return errs.Refusef("%s is the main worktree", e.Path).WithHint("only a linked worktree can be removed")
	}
	if e.Locked {
		return lockedError(e)
	}
	for _, other := range s.entries {
		if other.Path != e.Path && within(e.Path, other.Path) && !other.Missing {
			return errs.Refusef("the worktree %s lies inside %s", other.Path, e.Path).WithHint("remove or move that one first")
		}
	}
	return nil
}

func (p *Project) deleteWorktree(ctx context.Context, e entry, withBranch bool) (*Removal, error) {
	// First, or a dev server would write into the folder as it goes.
	if err := p.options.Tools.Occupants.CloseOthers(ctx, e.Path); err != nil {
		p.warnf("cannot close the workers in %s: %v", e.name(), err)
	}
	for _, data := range editor.AllData(e.Path) {
		if err := data.Remove(ctx); err != nil {
			return nil, err
		}
	}
	unlock, err := p.lockRepository(ctx)
	if err != nil {
		return nil, err
	}
	defer unlock()
	ctx = context.WithoutCancel(ctx) // half a removal helps nobody
	p.emit(Removing{Path: e.Path, MainPath: p.mainPath})
	if err := p.deleteFolder(ctx, e); err != nil {
		return nil, err
	}
	if parent := filepath.Dir(e.Path); strings.HasSuffix(parent, ".wt") { // the default worktree.path made it
		_ = os.Remove(parent) // only when it is empty
	}
	removal := &Removal{Path: e.Path, Branch: e.Branch}
	// Someone may have committed since we looked.
	if tip, _ := p.main.Lookup(ctx, "refs/heads/"+e.Branch); withBranch && tip == e.Head {
		if err := p.main.DeleteBranch(ctx, e.Branch); err != nil {
			return removal, err
		}
		removal.BranchDeleted = true
	}
	err = ports.Release(ctx, e.Path)
	if removal.BranchDeleted { // last, as the record is what lets a merge that was killed finish
		err = cmp.Or(err, p.forget(ctx, e.Path))
	}
	return removal, err
}
