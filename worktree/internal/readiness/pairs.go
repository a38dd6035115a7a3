package readiness

import (
	"context"
	"path"
	"slices"
)

// pair is two subjects that change a path in common.
type pair struct {
	a, b   *subject
	ai, bi int
	common []string
	files  []string // that conflict
	err    error
}

func (p *pair) key() string { return digest(p.a.key, p.b.key) }

// overlapping spares most pairs a trial merge.
func overlapping(subjects []*subject) (pairs []*pair) {
	for ai, a := range subjects {
		for bi := ai + 1; bi < len(subjects); bi++ {
			b := subjects[bi]
			common := slices.Concat(covered(a.measure.Paths, b.measure.Paths), covered(b.measure.Paths, a.measure.Paths))
			if common != nil {
				pairs = append(pairs, &pair{a: a, b: b, ai: ai, bi: bi, common: common})
			}
		}
	}
	return pairs
}

// covered gives those of files that are one of others, or a folder of one.
func covered(files, others []string) (found []string) {
	taken := map[string]bool{}
	for _, other := range others {
		for ; other != "." && !taken[other]; other = path.Dir(other) {
			taken[other] = true
		}
	}
	for _, file := range files {
		if taken[file] {
			found = append(found, file)
		}
	}
	return found
}

func (r review) clash(ctx context.Context, p *pair) ([]string, error) {
	if cached, found := r.known.Clashes[p.key()]; found {
		return cached, nil
	}
	a, err := p.a.snapshot()
	if err != nil {
		return nil, err
	}
	b, err := p.b.snapshot()
	if err != nil {
		return nil, err
	}
	merged, err := r.repo.MergeTrees(ctx, a, b)
	// One of them may hold commits of the default branch that the other conflicts with.
	return slices.DeleteFunc(merged.Conflicts, func(file string) bool {
		withTrunk := slices.Contains(p.a.measure.Conflicts, file) || slices.Contains(p.b.measure.Conflicts, file)
		return withTrunk && !slices.Contains(p.common, file)
	}), err
}
