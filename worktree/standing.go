package worktree

import (
	"context"
	"slices"

	"devtool/internal/git"
)

// standing is how a worktree's commits stand to the default branch.
type standing struct {
	ahead, behind int
	merged        bool
}

// trunkTips are the default branch's tips: the remote's, then the local one.
type trunkTips struct {
	name          string
	remote, local git.ID // remote is the local one too where there is no remote
}

func (p *Project) trunkTips(ctx context.Context) (t trunkTips, err error) {
	up, err := p.localUpstream(ctx)
	if err != nil {
		return t, err
	}
	tips, err := p.main.BranchTips(ctx, up.trunk.Ref, "refs/heads/"+up.trunk.Name)
	return trunkTips{up.trunk.Name, tips[up.trunk.Ref], tips["refs/heads/"+up.trunk.Name]}, err
}

// standings has a standing for each entry, in order. It does not use the network.
func (p *Project) standings(ctx context.Context, trunk trunkTips, entries []entry) ([]standing, error) {
	result := make([]standing, len(entries))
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
		result[i] = standing{ahead: compared[e.Head].Ahead, behind: compared[e.Head].Behind}
	}
	if err := p.markMerged(ctx, trunk.name, compared, entries, result); err != nil || compared[trunk.local].Ahead == 0 {
		return result, err
	}
	// Merged here and not yet pushed is merged too.
	if compared, err = p.main.Compare(ctx, trunk.local, tips); err != nil {
		return nil, err
	}
	return result, p.markMerged(ctx, trunk.name, compared, entries, result)
}

func (p *Project) markMerged(ctx context.Context, trunk string, compared map[git.ID]git.Divergence, entries []entry, result []standing) error {
	absorbed, err := p.main.Absorbed(ctx, compared)
	for i, e := range entries {
		// A branch that has not moved since it was cut has nothing that could be merged.
		fresh := e.Head == e.record.Start && !e.record.Inherited
		switch {
		case err != nil:
			return err
		case result[i].merged || e.Branch == "" || e.Branch == trunk || e.Head.Missing() || fresh:
		case compared[e.Head].Ahead > 0:
			result[i].merged = absorbed[e.Head]
		case e.record.Inherited && e.Branch == e.record.Branch:
			result[i].merged = true
		default: // the trunk holds it: either it was merged, or it only ever followed the trunk
			result[i].merged, err = p.main.CommittedOn(ctx, e.Branch)
		}
	}
	return err
}
