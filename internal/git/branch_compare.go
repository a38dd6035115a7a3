package git

import (
	"context"
	"slices"

	"devtool/internal/run"
)

// Divergence is how a commit compares with the trunk.
type Divergence struct {
	Ahead, Behind int

	tip    ID
	base   ID   // where they parted; "" when they share no history
	gained []ID // the trunk's own line since then, oldest first
}

// Compare compares each of tips with trunk. It takes two git processes, however
// many tips there are.
func (r *Repo) Compare(ctx context.Context, trunk ID, tips []ID) (map[ID]Divergence, error) {
	ids := []string{string(trunk)}
	for _, tip := range tips {
		if !slices.Contains(ids, string(tip)) {
			ids = append(ids, string(tip))
		}
	}
	result := map[ID]Divergence{trunk: {}}
	if len(ids) == 1 {
		return result, nil
	}
	history, err := r.historyAbove(ctx, ids)
	if err != nil {
		return nil, err
	}
	onTrunk := history.reachable(trunk)
	for _, id := range ids[1:] {
		result[ID(id)] = history.diverge(ID(id), trunk, onTrunk)
	}
	return result, nil
}

// recentHistory is the commits that some of a set of tips hold and others lack.
type recentHistory struct {
	order   []ID // children before parents
	parents map[ID][]ID
	common  ID // the newest commit that all of them hold, or ""
}

func (r *Repo) historyAbove(ctx context.Context, tips []string) (recentHistory, error) {
	history := recentHistory{parents: map[ID][]ID{}}
	out, err := r.output(ctx, append([]string{"merge-base", "--octopus", "--all"}, tips...)...)
	if err != nil && !run.Exited(err, 1) {
		return history, err
	}
	shared := records(out, "\n")
	if len(shared) > 0 {
		history.common = ID(shared[0])
	}
	args := slices.Concat([]string{"rev-list", "--topo-order", "--parents"}, tips, []string{"--not"}, shared, []string{"--"})
	out, err = r.output(ctx, args...)
	for _, line := range records(out, "\n") {
		ids := parseIDs(line) // a commit, then its parents
		history.order = append(history.order, ids[0])
		history.parents[ids[0]] = ids[1:]
	}
	return history, err
}

// reachable is the set of commits that tip holds.
func (h recentHistory) reachable(tip ID) map[ID]bool {
	held := map[ID]bool{tip: true}
	for _, id := range h.order {
		if held[id] {
			for _, parent := range h.parents[id] {
				held[parent] = true
			}
		}
	}
	return held
}

func (h recentHistory) diverge(tip, trunk ID, onTrunk map[ID]bool) Divergence {
	d := Divergence{tip: tip, base: h.common}
	onTip := h.reachable(tip)
	for _, id := range slices.Backward(h.order) {
		switch {
		case onTip[id] && onTrunk[id]:
			d.base = id
		case onTip[id]:
			d.Ahead++
		case onTrunk[id]:
			d.Behind++
		}
	}
	for id := trunk; !onTip[id] && len(h.parents[id]) > 0; id = h.parents[id][0] {
		d.gained = append(d.gained, id)
	}
	slices.Reverse(d.gained)
	return d
}
