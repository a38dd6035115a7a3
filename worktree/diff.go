package worktree

import (
	"context"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
)

// Diff is all that a worktree changed since its base.
type Diff struct {
	Branch string     `json:"branch"`
	Base   string     `json:"base"` // a commit
	Files  []FileStat `json:"files"`
	Patch  string     `json:"patch,omitempty"`
}

// FileStat is the size of one file's change.
type FileStat = git.FileStat

// Diff counts uncommitted and untracked work too. It changes nothing, not even the index.
func (p *Project) Diff(ctx context.Context, target string, withPatch bool) (Diff, error) {
	e, tree, err := p.findCheckout(ctx, target)
	if err != nil {
		return Diff{}, err
	}
	t, err := p.readTrunk(ctx)
	if err != nil {
		return Diff{}, err
	}
	status, err := tree.Status(ctx)
	if err != nil {
		return Diff{}, err
	}
	work := e.work(tree, status)
	from, err := work.Base(ctx, p.main, t.tips())
	if err != nil {
		return Diff{}, err
	}
	scratch, err := git.NewScratch()
	if err != nil {
		return Diff{}, err
	}
	defer scratch.Close()
	to, tooLarge, err := work.Snapshot(ctx, scratch)
	if err != nil {
		return Diff{}, err
	}
	if tooLarge != nil {
		p.warnf("left out for their size, until they are committed: %s", strings.Join(tooLarge, ", "))
	}
	diff := Diff{Branch: e.name(), Base: string(from)}
	diff.Files, err = scratch.Over(tree).DiffStat(ctx, from, to)
	if err == nil && withPatch {
		diff.Patch, err = scratch.Over(tree).PatchText(ctx, from, to)
	}
	return diff, err
}

// findCheckout finds a worktree whose files are there, by a target or a part of its name.
func (p *Project) findCheckout(ctx context.Context, target string) (entry, *git.Repo, error) {
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return entry{}, nil, err
	}
	e, err := s.findByPart(p.dir, target)
	if err != nil {
		return entry{}, nil, err
	}
	tree, err := p.checkoutOf(*e)
	return *e, tree, err
}

func (p *Project) checkoutOf(e entry) (*git.Repo, error) {
	if err := e.requireFolder(); err != nil {
		return nil, err
	}
	tree, err := p.main.WorktreeAt(e.Path)
	if err == nil && lacksFiles(tree) {
		return nil, errs.Errorf("%s was never checked out in full", e.Path).WithHint("`devtool worktree %s` carries on with that", e.name())
	}
	return tree, err
}
