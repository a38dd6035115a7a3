package kept

import "slices"

// located is a placeholder, and the slot that certainly belongs there, if any.
type located struct {
	*spot
	candidate
}

// candidate is a slot at one of its places.
type candidate struct {
	slot  *Slot
	known KnownPlace
}

// locate finds the slot of each placeholder in a text.
func (f *File) locate(text []byte) (all []located) {
	for _, v := range survey(text) {
		assigned := f.assign(v)
		for _, s := range v.spots {
			for len(all) <= s.index {
				all = append(all, located{})
			}
			if all[s.index].slot == nil {
				all[s.index] = located{s, assigned[s]}
			}
		}
	}
	// A placeholder on a conflict marker's own line is in no view.
	return slices.DeleteFunc(all, func(l located) bool { return l.spot == nil })
}

// assign gives a spot the slot that has its very place. The others are
// compared with the slots that have the same text before them.
func (f *File) assign(v view) map[*spot]candidate {
	owners, assigned, taken := f.owners(), map[*spot]candidate{}, map[*Slot]bool{}
	groups := map[key]*group{}
	for _, s := range v.spots {
		if groups[s.key()] == nil {
			groups[s.key()] = &group{lines: v.lines, headings: map[uint64]int{}}
		}
		g := groups[s.key()]
		g.headings[s.place.Heading]++
		if owner, exact := owners[exactPlace{s.alias, s.place}]; exact {
			assigned[s], taken[owner.slot] = owner, true
		} else {
			g.spots = append(g.spots, s)
		}
	}
	for _, slot := range f.Slots {
		for _, known := range slices.Backward(slot.Places) {
			if g := groups[key{slot.Alias, known.Before}]; g != nil && !taken[slot] {
				g.candidates = append(g.candidates, candidate{slot, known})
			}
		}
	}
	for _, g := range groups {
		g.pairUp(assigned)
	}
	return assigned
}

func (f *File) owners() map[exactPlace]candidate {
	owners := map[exactPlace]candidate{}
	for _, slot := range f.Slots {
		for _, known := range slot.Places {
			owners[exactPlace{slot.Alias, known.Place}] = candidate{slot, known}
		}
	}
	return owners
}

// group is the spots and the slots of one key that are still to be paired.
type group struct {
	spots      []*spot
	candidates []candidate
	headings   map[uint64]int  // how many of the key's spots stand under each
	lines      map[uint64]bool // the view's
}

// maxComparisons keeps a checkout quick when thousands of like lines have all changed.
const maxComparisons = 4_000_000

// pairing is the best pair that a spot, or a slot, is part of.
type pairing struct {
	located
	weight int
	tied   bool // with a pair of another spot or slot
}

func (p pairing) or(other pairing) pairing {
	if other.weight > p.weight {
		return other
	}
	if other.weight == p.weight && (other.spot != p.spot || other.slot != p.slot) {
		p.tied = true
	}
	return p
}

// shape is what a spot must share with a place to be compared with it at all.
type shape struct {
	nth, of int
	tail    uint64
}

func shapeOf(p Place) shape {
	if hasWords([]byte(p.Before)) {
		return shape{nth: p.Nth, of: p.Of} // those words name it, so the rest of its line may change
	}
	return shape{p.Nth, p.Of, p.Tail}
}

// pairUp joins a spot and a slot when each is the other's one best choice.
func (g *group) pairUp(assigned map[*spot]candidate) {
	alike := map[shape][]candidate{}
	for _, c := range g.candidates {
		alike[shapeOf(c.known.Place)] = append(alike[shapeOf(c.known.Place)], c)
	}
	comparisons := 0
	for _, s := range g.spots {
		comparisons += len(alike[shapeOf(s.place)])
	}
	if comparisons > maxComparisons {
		return
	}
	ofSpot, ofSlot := map[*spot]pairing{}, map[*Slot]pairing{}
	for _, s := range g.spots {
		for _, c := range alike[shapeOf(s.place)] {
			pair := pairing{located: located{s, c}, weight: g.evidence(s, c.known.Place)}
			if pair.weight > 0 {
				ofSpot[s], ofSlot[c.slot] = ofSpot[s].or(pair), ofSlot[c.slot].or(pair)
			}
		}
	}
	for s, best := range ofSpot {
		back := ofSlot[best.slot]
		if !best.tied && !back.tied && back.spot == s {
			assigned[s] = best.candidate
		}
	}
}

// The weights of evidence. A name outweighs both neighbours together.
const (
	sameName      = 16
	nextNeighbour = 4
	farNeighbour  = 2
	sameEdge      = 1 // both are at the start, or the end, of the file
)

// evidence weighs how surely a spot is a known place after edits. It gives 0
// for a spot that may as well be someone else's.
func (g *group) evidence(s *spot, known Place) int {
	now := s.place
	if runsOn(now, known) {
		return 0
	}
	alone := now.Alone && known.Alone
	neighbours := neighbourWeight(now.Above, known.Above, s.aboveApart) + neighbourWeight(now.Below, known.Below, s.belowApart)
	if now.Heading != known.Heading {
		// Its block was renamed, or else this is another block.
		if alone && now.Above == known.Above && now.Below == known.Below {
			return neighbours
		}
		return 0
	}
	names := 0
	if now.Heading != 0 && g.headings[now.Heading] == 1 {
		names += sameName
	}
	if s.wordsAfter && now.After == known.After {
		names += sameName
	}
	switch {
	case alone || names > 0:
		return 1 + names + neighbours
	case g.isGone(known.Above) || g.isGone(known.Below):
		return 0 // the line that told it from its twins may have gone with it
	}
	return neighbours
}

// runsOn reports whether an edit has put more right behind the value, which
// would make it another value.
func runsOn(now, known Place) bool {
	return now.Tail != known.Tail && now.Next != known.Next && now.Next != 0
}

func neighbourWeight(now, known uint64, apart bool) int {
	switch {
	case now != known:
		return 0
	case now == 0:
		return sameEdge
	case apart:
		return farNeighbour
	}
	return nextNeighbour
}

func (g *group) isGone(line uint64) bool { return line != 0 && !g.lines[line] }
