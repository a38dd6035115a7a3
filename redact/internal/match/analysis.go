package match

import (
	"math"
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// unbounded is the length of a match that has no longest.
const unbounded = 1 << 30

// shape is what every match of an expression has in common.
type shape struct {
	alphabet byteSet
	min, max int // in bytes
}

func (s shape) then(next shape) shape {
	return shape{s.alphabet.union(next.alphabet), s.min + next.min, min(s.max+next.max, unbounded)}
}

func shapeOf(re *syntax.Regexp) shape {
	switch re.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		if re.Op == syntax.OpLiteral && len(re.Rune) > 1 {
			return sequenceShape(flatten(re))
		}
		s := shape{alphabet: characterSet(re), min: 1, max: 1}
		if s.alphabet.high {
			s.max = utf8.UTFMax
		}
		return s
	case syntax.OpCapture, syntax.OpConcat:
		return sequenceShape(re.Sub)
	case syntax.OpAlternate:
		s := shapeOf(re.Sub[0])
		for _, sub := range re.Sub[1:] {
			other := shapeOf(sub)
			s = shape{s.alphabet.union(other.alphabet), min(s.min, other.min), max(s.max, other.max)}
		}
		return s
	case syntax.OpStar, syntax.OpPlus, syntax.OpQuest, syntax.OpRepeat:
		s := shapeOf(re.Sub[0])
		least, most := repeats(re)
		return shape{s.alphabet, s.min * least, int(min(int64(s.max)*int64(most), unbounded))}
	}
	return shape{} // an assertion such as ^ or \b
}

func sequenceShape(parts []*syntax.Regexp) (s shape) {
	for _, part := range parts {
		s = s.then(shapeOf(part))
	}
	return s
}

func repeats(re *syntax.Regexp) (least, most int) {
	switch {
	case re.Op == syntax.OpStar:
		return 0, unbounded
	case re.Op == syntax.OpPlus:
		return 1, unbounded
	case re.Op == syntax.OpQuest:
		return 0, 1
	case re.Max < 0:
		return re.Min, unbounded
	}
	return re.Min, re.Max
}

// flatten lists the parts that an expression matches one after another, with
// a literal's characters apart.
func flatten(re *syntax.Regexp) (parts []*syntax.Regexp) {
	switch re.Op {
	case syntax.OpCapture, syntax.OpConcat:
		for _, sub := range re.Sub {
			parts = append(parts, flatten(sub)...)
		}
	case syntax.OpLiteral:
		for i := range re.Rune {
			parts = append(parts, &syntax.Regexp{Op: syntax.OpLiteral, Flags: re.Flags, Rune: re.Rune[i : i+1]})
		}
	default:
		parts = []*syntax.Regexp{re}
	}
	return parts
}

// characterRanges lists, in pairs, what an expression of one character matches.
func characterRanges(re *syntax.Regexp) []rune {
	switch re.Op {
	case syntax.OpCharClass:
		return re.Rune
	case syntax.OpAnyChar:
		return []rune{0, unicode.MaxRune}
	case syntax.OpAnyCharNotNL:
		return []rune{0, '\n' - 1, '\n' + 1, unicode.MaxRune}
	}
	first := re.Rune[0]
	ranges := []rune{first, first}
	for r := unicode.SimpleFold(first); re.Flags&syntax.FoldCase != 0 && r != first; r = unicode.SimpleFold(r) {
		ranges = append(ranges, r, r)
	}
	return ranges
}

func characterSet(re *syntax.Regexp) (set byteSet) {
	for pair := range slices.Chunk(characterRanges(re), 2) {
		for r := min(pair[0], 0x80); r <= min(pair[1], 0x80); r++ {
			set.add(byte(r))
		}
	}
	return set
}

// runFilter says that every match holds length bytes of set in a row, and
// count of them in all.
type runFilter struct {
	set           byteSet
	length, count int
}

// bestRun picks the stretch of the expression whose run is least likely in
// ordinary text: for a phone number, its last four digits.
func bestRun(re *syntax.Regexp) runFilter {
	const longestStretch = 16
	parts := flatten(re)
	shapes := make([]shape, len(parts))
	for i, part := range parts {
		shapes[i] = shapeOf(part)
	}
	best := sequenceShape(parts)
	rarest := best.rarity()
	for i := range shapes {
		var stretch shape
		for _, next := range shapes[i:min(len(shapes), i+longestStretch)] {
			stretch = stretch.then(next)
			if stretch.rarity() > rarest {
				best, rarest = stretch, stretch.rarity()
			}
		}
	}
	return runFilter{best.alphabet, min(best.min, maxRun), leastCount(re, best.alphabet)}
}

// rarity grows as a run of the shape gets less likely. Blanks come in runs, so
// a set that has them earns little for its length.
func (s shape) rarity() float64 {
	p, length := 0.0, float64(min(s.min, maxRun))
	for b := range byte(0x81) {
		if s.alphabet.has(b) && (b == lowerByte(b) || !s.alphabet.has(lowerByte(b))) {
			p += share(b)
		}
	}
	if s.alphabet.has(' ') || s.alphabet.has('\t') {
		length /= 2
	}
	return -math.Log(min(max(p, 1e-3), 0.99)) * length
}

// leastCount is how many bytes of set every match has.
func leastCount(re *syntax.Regexp, set byteSet) (n int) {
	if s := shapeOf(re); s.alphabet.union(set) == set {
		return s.min
	}
	switch re.Op {
	case syntax.OpCapture, syntax.OpConcat:
		for _, sub := range re.Sub {
			n += leastCount(sub, set)
		}
	case syntax.OpAlternate:
		n = unbounded
		for _, sub := range re.Sub {
			n = min(n, leastCount(sub, set))
		}
	case syntax.OpPlus, syntax.OpRepeat:
		least, _ := repeats(re)
		n = least * leastCount(re.Sub[0], set)
	}
	return n
}
