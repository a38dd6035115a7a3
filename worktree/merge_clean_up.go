package worktree

import (
	"cmp"
	"context"
	"os"
	"slices"

	"devtool/internal/errs"
	"devtool/worktree/internal/naming"
	"devtool/worktree/internal/ports"
)

// cleanUp removes the worktree. The merge stands whatever happens here, so a refusal is a warning.
func (m *merging) cleanUp(ctx context.Context, report func(Merge) error) error {
	e, _, err := m.findCheckout(ctx, m.entry.Path)
	if err == nil {
		e.record.Landed = e.Head
		err = m.save(ctx, e.record)
	}
	if err == nil {
		m.result.Removed, err = m.remove(ctx, e.Path, removeRules{onlyMerged: true})
	}
	if err != nil {
		m.warnf("%s is merged, but its worktree stays: %v", m.result.Branch, err)
		m.emit(Hint{cmp.Or(errs.Hint(err), "run `devtool worktree remove "+m.result.Branch+"`")})
	}
	return m.reportAndClose(ctx, m.result, report)
}

func (p *Project) reportAndClose(ctx context.Context, result Merge, report func(Merge) error) error {
	err := report(result)
	if result.Removed == nil {
		return err
	}
	return cmp.Or(err, p.options.Tools.Workers.Close(context.WithoutCancel(ctx), []string{result.Removed.Path}))
}

// halfRemoved finds the record of a merged branch whose folder has gone, though its clean-up did not end.
func (s *worktreeList) halfRemoved(text string) (record, bool) {
	target, err := naming.ParseTarget(text)
	i := slices.IndexFunc(s.records, func(r record) bool {
		isTarget := r.Branch == text || err == nil && target.Number != 0 && cmp.Or(r.Issue, r.Pull) == target.Number
		return isTarget && r.Landed != "" && !exists(r.Path)
	})
	if i < 0 {
		return record{}, false
	}
	return s.records[i], true
}

func (p *Project) finishRemoval(ctx context.Context, r record, report func(Merge) error) error {
	t, err := p.readTrunk(ctx)
	if err != nil {
		return err
	}
	removal, err := p.remove(ctx, r.Path, removeRules{onlyMerged: true}) // nil once git has forgotten it
	if err == nil && removal == nil {
		removal, err = p.removeRemains(ctx, r)
	}
	if err != nil {
		return err
	}
	return p.reportAndClose(ctx, Merge{Branch: r.Branch, Into: t.name, Commit: string(t.newest.tip), Removed: removal}, report)
}

// removeRemains does the steps of a removal that follow git's.
func (p *Project) removeRemains(ctx context.Context, r record) (*Removal, error) {
	removal := &Removal{Path: r.Path, Branch: r.Branch}
	tip, err := p.main.Lookup(ctx, "refs/heads/"+r.Branch)
	if err == nil && tip == r.Landed && r.Start != "" {
		err = p.main.DeleteBranch(ctx, r.Branch)
		tip = ""
	}
	if err != nil {
		return nil, err
	}
	removal.BranchDeleted = tip == ""
	return removal, cmp.Or(os.RemoveAll(doomedFolder(r.Path)), ports.Release(ctx, r.Path), p.forget(ctx, r.Path))
}
