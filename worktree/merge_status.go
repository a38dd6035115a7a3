package worktree

import (
	"context"
	"slices"

	"devtool/internal/git"
)

// mergeStatus is how a worktree's commits compare with the default branch.
type mergeStatus struct {
	ahead, behind int
	merged        bool
}

// trunkTips are the default branch's tips: the remote's, then the local one.
type trunkTips struct {
	name, remoteRef string
	remote, local   git.ID // remote is the local one too where there is no remote
}

func (p *Project) trunkTips(ctx context.Context) (t trunkTips, err error) {
	up, err := p.localUpstream(ctx)
	if err != nil {
		return t, err
	}
	tips, err := p.main.BranchTips(ctx, up.trunk.Ref, "refs/heads/"+up.trunk.Name)
	return trunkTips{up.trunk.Name, up.trunk.Ref, tips[up.trunk.Ref], tips["refs/heads/"+up.trunk.Name]}, err
}

// mergeStatuses has a mergeStatus for each entry, in order. It does not use the network.
func (p *Project) mergeStatuses(ctx context.Context, trunk trunkTips, entries []entry) ([]mergeStatus, error) {
	result := make([]mergeStatus, len(entries))
	if trunk.remote == "" {
		return result, nil
	}
	tips := []git.ID{trunk.local}
	for _, e := range entries {
		tips = append(tips, e.Head)
	}
	tips = slices.DeleteFunc(tips, git.ID.Missing)
	compared, err := p.main.Compare(ctx, trunk.remote, tips)
	if err != nil {
		return nil, err
	}
	for i, e := range entries {
		result[i] = mergeStatus{ahead: compared[e.Head].Ahead, behind: compared[e.Head].Behind}
	}
	err = p.markMerged(ctx, trunk.name, compared, entries, result)
	if err != nil || compared[trunk.local].Ahead == 0 {
		return result, err
	}
	// Merged here and not yet pushed is merged too.
	if compared, err = p.main.Compare(ctx, trunk.local, tips); err != nil {
		return nil, err
	}
	return result, p.markMerged(ctx, trunk.name, compared, entries, result)
}

// markMerged sets merged for each entry that one tip of the default branch has taken in.
func (p *Project) markMerged(
	ctx context.Context, trunk string, compared map[git.ID]git.Divergence, entries []entry, result []mergeStatus,
) error {
	absorbed, err := p.main.Absorbed(ctx, compared)
	if err != nil {
		return err
	}
	for i, e := range entries {
		if result[i].merged || !e.canBeMerged(trunk) {
			continue
		}
		switch {
		case compared[e.Head].Ahead > 0:
			result[i].merged = absorbed[e.Head]
		case e.record.Inherited && e.Branch == e.record.Branch, e.record.Landed == e.Head:
			result[i].merged = true
		default: // the trunk holds it: either it was merged, or it only ever followed the trunk
			result[i].merged, err = p.main.CommittedOn(ctx, e.Branch)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (e entry) canBeMerged(trunk string) bool {
	if e.Branch == "" || e.Branch == trunk || e.Head.Missing() {
		return false
	}
	// A branch that has not moved since it was cut has only what it came with.
	return e.Head != e.record.Start || e.record.Inherited
}
