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
// report is called before the workers are closed, as we may be running in one.
func (p *Project) Remove(ctx context.Context, targets []string, force bool, report func([]Removal) error) error {
	s, err := p.survey(ctx)
	if err != nil {
		return err
	}
	var paths []string
	for _, target := range targets {
		e, err := s.named(target)
		if err != nil {
			return err
		}
		paths = append(paths, e.Path)
	}
	return p.removeAll(ctx, paths, removeRules{force: force}, report)
}

type removeRules struct{ force, onlyMerged bool }

func (p *Project) removeAll(ctx context.Context, paths []string, rules removeRules, report func([]Removal) error) error {
	removed, gone := []Removal{}, []string(nil)
	var failure error
	for _, path := range paths {
		removal, err := p.remove(ctx, path, rules)
		if removal != nil {
			removed, gone = append(removed, *removal), append(gone, path)
		}
		if err != nil && failure != nil {
			p.term.PrintError(failure)
		}
		if failure = cmp.Or(err, failure); ctx.Err() != nil {
			break
		}
	}
	if failure == nil || len(removed) > 0 {
		failure = cmp.Or(failure, report(removed))
	}
	return cmp.Or(failure, p.tools.Workers.Close(context.WithoutCancel(ctx), gone))
}

// remove looks afresh under the worktree's lock: time may have passed at a prompt.
func (p *Project) remove(ctx context.Context, path string, rules removeRules) (*Removal, error) {
	unlock, err := p.lockWorktree(ctx, path)
	if err != nil {
		return nil, err
	}
	defer unlock()
	s, err := p.survey(ctx)
	if err != nil || s.at(path) == nil {
		return nil, err
	}
	e := *s.at(path)
	if err := s.removable(e); err != nil {
		return nil, err
	}
	trunk, err := p.trunkTips(ctx)
	if err != nil {
		return nil, err
	}
	standings, err := p.standings(ctx, trunk, []entry{e})
	if err != nil {
		return nil, err
	}
	merged := standings[0].merged
	if rules.onlyMerged && !merged {
		return nil, errs.Refusef("%s has changed since it was shown, so it was kept", e.name())
	}
	held, err := p.contentsOf(ctx, e, trunk, merged)
	switch lost := strings.Join(held.lost, "\n"); {
	case err != nil && !rules.force:
		return nil, errs.Errorf("cannot tell what %s holds: %w", e.Path, err).WithHint("--force removes it unchecked")
	case lost != "" && !rules.force:
		hint := "commit and push it, or move it out; --force removes the worktree anyway"
		if held.edited {
			hint += "\nwhere only redacted values differ, run `devtool redact apply` there first"
		}
		return nil, errs.Refusef("worktree %s has work that is nowhere else:\n%s", e.name(), lost).WithHint("%s", hint)
	case lost != "":
		p.term.Warnf("removing worktree %s in spite of:\n%s", e.name(), lost)
		if e.Branch == "" {
			p.term.Hintf("its last commit was %s", e.Head)
		}
	}
	// A long-lived branch such as "develop" is neither ours nor an issue's.
	ours := e.issue != 0 || e.record.Start != ""
	spent := merged && ours || e.Head == e.record.Start
	removal, err := p.erase(ctx, e, spent && e.Branch != "" && e.Branch != trunk.name && e.Branch == cmp.Or(e.record.Branch, e.Branch))
	if removal != nil {
		removal.Ignored = held.ignored
	}
	return removal, err
}

// removable holds the refusals that --force does not override.
func (s *survey) removable(e entry) error {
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

func (p *Project) erase(ctx context.Context, e entry, withBranch bool) (*Removal, error) {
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
	if cwd, _ := os.Getwd(); within(e.Path, physical(cwd)) {
		p.term.Hintf("your shell's folder is going; change to %s", p.mainPath)
		_ = os.Chdir(p.mainPath) // programs that we start need one
	}
	if e.Missing { // git refuses a folder without its link
		err = os.RemoveAll(e.Path)
	}
	if err = errors.Join(err, p.main.RemoveWorktree(ctx, e.Path)); err != nil {
		return nil, err
	}
	if parent := filepath.Dir(e.Path); strings.HasSuffix(parent, ".wt") {
		_ = os.Remove(parent) // only when it is empty
	}
	removal := &Removal{Path: e.Path, Branch: e.Branch}
	// Someone may have committed since we looked.
	if tip, _ := p.main.Lookup(ctx, "refs/heads/"+e.Branch); withBranch && tip == e.Head {
		if err := p.main.DeleteBranch(ctx, e.Branch); err != nil {
			return removal, err
		}
		removal.BranchDeleted = true
		err = p.forget(ctx, e.Path)
	}
	return removal, cmp.Or(err, ports.Release(ctx, e.Path))
}
