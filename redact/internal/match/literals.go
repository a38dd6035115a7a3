package match

import (
	"regexp/syntax"
	"slices"

	"golang.org/x/text/encoding/charmap"
)

// Two letters outside ASCII fold to ASCII ones. Spelling them into every
// literal would multiply the literals, so each is a reason to look by itself.
const (
	kelvinSign = "\u212A"
	longS      = "\u017F"
)

// maxSpellings bounds how many strings one stretch of an expression may become.
const maxSpellings = 64

// requiredLiterals returns strings, in lower case, of which every match holds
// one, or else a Kelvin sign or a long s. It returns nil when none is long enough.
func requiredLiterals(re *syntax.Regexp) (best []string) {
	consider := func(literals []string) {
		if literalScore(literals) > literalScore(best) {
			best = literals
		}
	}
	stretch := []string{""}
	for _, part := range flatten(re) {
		next := spellings(part)
		switch joined := product(stretch, next); {
		case joined != nil:
			stretch = joined
		case next != nil: // too many together, so a new stretch starts here
			stretch = next
		default:
			stretch = []string{""}
			consider(literalsInside(part))
		}
		consider(stretch)
	}
	return best
}

func literalsInside(re *syntax.Regexp) (literals []string) {
	switch re.Op {
	case syntax.OpPlus, syntax.OpRepeat:
		if least, _ := repeats(re); least > 0 {
			return requiredLiterals(re.Sub[0])
		}
	case syntax.OpAlternate:
		for _, sub := range re.Sub {
			required := requiredLiterals(sub)
			if required == nil {
				return nil
			}
			literals = append(literals, required...)
		}
	}
	return literals
}

// literalScore prefers long literals, then few. It is 0 for unusable ones.
func literalScore(literals []string) int {
	const longEnough = 16
	shortest := longEnough
	for _, literal := range literals {
		shortest = min(shortest, len(literal))
	}
	if len(literals) == 0 || shortest < gramSize {
		return 0
	}
	return shortest*8 - min(len(literals), 20)
}

// spellings lists every string that the expression matches, or nil for too many.
func spellings(re *syntax.Regexp) (all []string) {
	switch re.Op {
	case syntax.OpLiteral, syntax.OpCharClass, syntax.OpCapture, syntax.OpConcat:
		if re.Op == syntax.OpCharClass || re.Op == syntax.OpLiteral && len(re.Rune) == 1 {
			return characterSpellings(re)
		}
		all = []string{""}
		for _, part := range flatten(re) {
			all = product(all, spellings(part))
		}
		return all
	case syntax.OpAlternate, syntax.OpQuest:
		if re.Op == syntax.OpQuest {
			all = []string{""}
		}
		for _, sub := range re.Sub {
			some := spellings(sub)
			all = append(all, some...)
			if some == nil || len(all) > maxSpellings {
				return nil
			}
		}
		return all
	}
	if shapeOf(re).max == 0 {
		return []string{""}
	}
	return nil
}

// characterSpellings gives each character in UTF-8 and in the Western code page.
func characterSpellings(re *syntax.Regexp) (all []string) {
	const most = 6
	for pair := range slices.Chunk(characterRanges(re), 2) {
		if pair[1]-pair[0] >= most || len(all) > 2*most {
			return nil
		}
		for r := pair[0]; r <= pair[1]; r++ {
			if text := string(r); text != kelvinSign && text != longS {
				all = append(all, lowerASCII(text))
			}
			if b, ok := charmap.Windows1252.EncodeRune(r); ok && r >= 0x80 {
				all = append(all, string([]byte{b}))
			}
			if r == '\uFFFD' { // stands for any byte that has no meaning
				return nil
			}
		}
	}
	slices.Sort(all)
	return slices.Compact(all)
}

func product(heads, tails []string) (all []string) {
	if len(heads)*len(tails) > maxSpellings {
		return nil
	}
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+tail)
		}
	}
	return all
}
