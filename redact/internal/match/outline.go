package match

import (
	"encoding/binary"
	"regexp/syntax"
	"slices"
	"unicode/utf8"
)

// An outline is a loose form of a pattern: it matches all that the pattern does,
// and a little more. It takes every assertion as true, counts no long repeat, and
// does not tell characters outside ASCII apart. That lets it run as a table, at one
// look-up a byte, so that package regexp sees only the few places where it matched.
type outline struct {
	program *syntax.Prog
	takes   []byteSet // by instruction
}

const (
	// longestCounted is the longest repeat that an outline keeps as it is.
	longestCounted = 8
	// mostRequired bounds the least count of a longer one.
	mostRequired = 40
)

// newOutline changes re.
func newOutline(re *syntax.Regexp) *outline {
	loosenRepeats(re)
	program, _ := syntax.Compile(re.Simplify()) // it has no error to give
	o := &outline{program: program, takes: make([]byteSet, len(program.Inst))}
	for i, inst := range program.Inst {
		o.takes[i] = bytesTakenBy(inst)
	}
	return o
}

func loosenRepeats(re *syntax.Regexp) {
	if re.Op == syntax.OpRepeat && (re.Max < 0 || re.Max > longestCounted) {
		re.Min, re.Max = min(re.Min, mostRequired), -1
	}
	for _, sub := range re.Sub {
		loosenRepeats(sub)
	}
}

func bytesTakenBy(inst syntax.Inst) byteSet {
	switch len(inst.Rune) {
	case 0:
		return byteSet{}
	case 1:
		return characterSet(&syntax.Regexp{Op: syntax.OpLiteral, Rune: inst.Rune, Flags: syntax.Flags(inst.Arg)})
	}
	return characterSet(&syntax.Regexp{Op: syntax.OpCharClass, Rune: inst.Rune})
}

// reach adds the instructions that take a byte or end a match, and follow from pc without taking one.
func (o *outline) reach(reached []uint32, seen []bool, pc uint32) []uint32 {
	if seen[pc] {
		return reached
	}
	seen[pc] = true
	switch inst := &o.program.Inst[pc]; inst.Op {
	case syntax.InstFail:
		return reached
	case syntax.InstAlt, syntax.InstAltMatch:
		return o.reach(o.reach(reached, seen, inst.Out), seen, inst.Arg)
	case syntax.InstCapture, syntax.InstEmptyWidth, syntax.InstNop:
		return o.reach(reached, seen, inst.Out)
	}
	return append(reached, pc)
}

// outlineTable runs an outline, and fills its table in as the texts ask for it.
// Each goroutine needs its own.
type outlineTable struct {
	*outline
	first   []uint32 // the instructions at which a match starts
	states  []outlineState
	next    [][256]stateNumber // by state and byte
	numbers map[string]stateNumber
}

// outlineState is the matches that are under way at one place.
type outlineState struct {
	waiting []uint32 // the instructions that they have come to
	matched bool     // one of them ends here
}

type stateNumber uint16

const (
	unknownState stateNumber = iota // not worked out yet, or past maxStates
	idleState                       // no match is under way
	// maxStates keeps a table to a megabyte. Few patterns need a tenth of it.
	maxStates = 2048
)

func newOutlineTable(o *outline) *outlineTable {
	return &outlineTable{
		outline: o,
		first:   o.reach(nil, make([]bool, len(o.takes)), uint32(o.program.Start)),
		states:  make([]outlineState, idleState+1),
		next:    make([][256]stateNumber, idleState+1),
		numbers: map[string]stateNumber{"": idleState},
	}
}

// narrow yields the parts of a stretch in which the outline matches. Each reaches
// to a byte on either side that no match can take, so it is a stretch itself.
func (t *outlineTable) narrow(data []byte, stretch Span, yield func(Span)) {
	state, start, matched := idleState, stretch.Start, false
	for at := stretch.Start; at < stretch.End; at++ {
		next := t.next[state][data[at]]
		if next == unknownState {
			next = t.learn(state, data[at])
		}
		if next == unknownState {
			matched = true
			break
		}
		state = next
		if state != idleState {
			matched = matched || t.states[state].matched
			continue
		}
		if matched {
			yield(Span{start, at + 1})
		}
		start, matched = at, false
	}
	if matched {
		yield(Span{start, stretch.End})
	}
}

// learn works out where a byte leads from a state.
func (t *outlineTable) learn(from stateNumber, b byte) stateNumber {
	var waiting []uint32
	seen := make([]bool, len(t.takes))
	for _, pc := range slices.Concat(t.states[from].waiting, t.first) {
		if !t.takes[pc].has(b) {
			continue
		}
		waiting = t.reach(waiting, seen, t.program.Inst[pc].Out)
		if b >= utf8.RuneSelf { // the character may have more bytes
			waiting = t.reach(waiting, seen, pc)
		}
	}
	next := t.numberOf(waiting)
	t.next[from][b] = next
	return next
}

func (t *outlineTable) numberOf(waiting []uint32) stateNumber {
	slices.Sort(waiting)
	var key []byte
	for _, pc := range waiting {
		key = binary.AppendUvarint(key, uint64(pc))
	}
	number, known := t.numbers[string(key)]
	if known || len(t.states) == maxStates {
		return number
	}
	number = stateNumber(len(t.states))
	endsMatch := func(pc uint32) bool { return t.program.Inst[pc].Op == syntax.InstMatch }
	t.states = append(t.states, outlineState{waiting, slices.ContainsFunc(waiting, endsMatch)})
	t.next = append(t.next, [256]stateNumber{})
	t.numbers[string(key)] = number
	return number
}
