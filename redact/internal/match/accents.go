package match

import (
	"regexp/syntax"
	"slices"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// A class with more non-ASCII runes than this names a script, not some letters.
const maxAccentedClass = 128

// allowAccentForms lets each accented letter match composed or not: the two
// look the same, and macOS makes both. It reports whether re changed.
func allowAccentForms(re *syntax.Regexp) bool {
	switch re.Op {
	case syntax.OpLiteral:
		return respellLiteral(re)
	case syntax.OpCharClass:
		return respellClass(re)
	}
	changed := false
	for _, sub := range re.Sub {
		changed = allowAccentForms(sub) || changed
	}
	return changed
}

func respellLiteral(re *syntax.Regexp) bool {
	text := string(re.Rune)
	if norm.NFC.IsNormalString(text) && norm.NFD.IsNormalString(text) {
		return false
	}
	var parts []*syntax.Regexp
	for text != "" {
		letter := text[:norm.NFC.NextBoundaryInString(text, true)]
		text = text[len(letter):]
		forms := literalsOf(slices.Compact([]string{norm.NFD.String(letter), letter, norm.NFC.String(letter)}), re.Flags)
		switch last := len(parts) - 1; {
		case len(forms) > 1:
			parts = append(parts, &syntax.Regexp{Op: syntax.OpAlternate, Sub: forms})
		case last >= 0 && parts[last].Op == syntax.OpLiteral:
			parts[last].Rune = append(parts[last].Rune, forms[0].Rune...)
		default:
			parts = append(parts, forms[0])
		}
	}
	*re = syntax.Regexp{Op: syntax.OpConcat, Sub: parts}
	return true
}

func respellClass(re *syntax.Regexp) bool {
	var apart []string
	seen := 0
	for bounds := range slices.Chunk(re.Rune, 2) {
		for r := max(bounds[0], utf8.RuneSelf); r <= bounds[1]; r++ {
			seen++
			if seen > maxAccentedClass {
				return false
			}
			// One rune is no accent: case folding brings in the Kelvin sign, which is a K.
			if form := norm.NFD.String(string(r)); utf8.RuneCountInString(form) > 1 {
				apart = append(apart, form)
			}
		}
	}
	if apart == nil {
		return false
	}
	// Longest first, or a letter would match without its second accent.
	slices.SortStableFunc(apart, func(a, b string) int { return len(b) - len(a) })
	class := *re
	*re = syntax.Regexp{Op: syntax.OpAlternate, Sub: append(literalsOf(apart, 0), &class)}
	return true
}

func literalsOf(texts []string, flags syntax.Flags) []*syntax.Regexp {
	literals := make([]*syntax.Regexp, len(texts))
	for i, text := range texts {
		literals[i] = &syntax.Regexp{Op: syntax.OpLiteral, Rune: []rune(text), Flags: flags}
	}
	return literals
}
