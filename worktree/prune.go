package worktree

import (
	"context"
	"slices"
	"strings"
)

// Candidate is a worktree whose branch is merged.
type Candidate struct {
	Path   string `json:"path"`
	Branch string `json:"branch"`
	Kept   string `json:"kept,omitempty"` // why it will stay; "" when it can go
	// Ignored has the dependencies, build output and copies that would go with it.
	Ignored []string `json:"ignored,omitempty"`
}

// Merged fetches the default branch and lists the worktrees that it has taken in.
func (p *Project) Merged(ctx context.Context) ([]Candidate, error) {
	if err := p.refreshTrunk(ctx); err != nil {
		return nil, err
	}
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return nil, err
	}
	trunk, err := p.trunkTips(ctx)
	if err != nil {
		return nil, err
	}
	linked := s.entries[1:]
	mergeStatuses, err := p.mergeStatuses(ctx, trunk, linked)
	if err != nil {
		return nil, err
	}
	candidates := []Candidate{}
	for i, e := range linked {
		if !mergeStatuses[i].merged {
			continue
		}
		var held contents
		err := s.removable(e)
		if err == nil {
			err = p.requireNoAgentAtWork(ctx, e)
		}
		if err == nil {
			held, err = p.contentsOf(ctx, e, trunk, true)
		}
		if err != nil {
			held.lost = []string{err.Error()}
		}
		candidates = append(candidates, Candidate{Path: e.Path, Branch: e.Branch, Kept: strings.Join(held.lost, "; "), Ignored: held.ignored})
	}
	return candidates, ctx.Err()
}

// refreshTrunk fetches the default branch, and those of the others that the remote has.
func (p *Project) refreshTrunk(ctx context.Context, others ...string) error {
	doneWaiting := p.waitOnNetwork("look for new commits")
	up, err := p.askUpstream(ctx)
	doneWaiting()
	if err != nil {
		return err
	}
	p.warnIfOffline(up)
	unlock, err := p.lockRepository(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	tips, err := p.main.BranchTips(ctx, "refs/remotes")
	if err != nil {
		return err
	}
	var fetches []fetch
	for _, branch := range slices.Compact(slices.Sorted(slices.Values(append(others, up.trunk.Name)))) {
		fetches = append(fetches, up.fetchesFor(branch, tips)...)
	}
	if err := p.fetchAll(ctx, fetches); err != nil {
		return err
	}
	return p.recordDefaultBranch(ctx, up, tips)
}

// Prune is Remove for candidates from Merged. It checks each one again.
func (p *Project) Prune(ctx context.Context, candidates []Candidate, report func([]Removal) error) error {
	var paths []string
	for _, candidate := range candidates {
		if candidate.Kept == "" {
			paths = append(paths, candidate.Path)
		}
	}
	return p.removeAll(ctx, paths, removeRules{onlyMerged: true}, report)
}
