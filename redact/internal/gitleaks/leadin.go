package gitleaks

import (
	"regexp/syntax"
	"slices"
	"strings"

	"devtool/redact/internal/match"
)

// leadIn is the `[\w.-]{0,50}?` with which rules take in the start of a name.
// It never decides whether a rule matches, yet makes package regexp try every
// byte fifty times. So it is left out, and added to each match afterwards.
type leadIn struct {
	ranges []rune
	most   int
}

// cutLeadIn returns the pattern without its lead-in, or as it is when that
// could change the secret.
func cutLeadIn(source string) (string, leadIn) {
	if !strings.Contains(source, "}?") {
		return source, leadIn{}
	}
	re, err := syntax.Parse(source, syntax.Perl)
	if err != nil || re.Op != syntax.OpConcat {
		return source, leadIn{}
	}
	var lead leadIn
	for len(re.Sub) > 1 && isLeadIn(re.Sub[0]) {
		first := re.Sub[0]
		if lead.most == 0 {
			lead.ranges = first.Sub[0].Rune
		}
		lead.most, re.Sub = lead.most+first.Max, re.Sub[1:]
	}
	if lead.most == 0 || !slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return sub.Op == syntax.OpCapture }) {
		return source, leadIn{}
	}
	return re.String(), lead
}

// isLeadIn reports whether an expression has the form `[...]{0,N}?`.
func isLeadIn(re *syntax.Regexp) bool {
	if re.Op != syntax.OpRepeat || re.Sub[0].Op != syntax.OpCharClass {
		return false
	}
	return re.Min == 0 && re.Max >= 0 && re.Flags&syntax.NonGreedy != 0
}

// widen adds the lead-in to a match.
func (l leadIn) widen(data []byte, whole match.Span) match.Span {
	for limit := max(0, whole.Start-l.most); whole.Start > limit && l.has(rune(data[whole.Start-1])); {
		whole.Start--
	}
	return whole
}

func (l leadIn) has(r rune) bool {
	for pair := range slices.Chunk(l.ranges, 2) {
		if r >= pair[0] && r <= pair[1] {
			return true
		}
	}
	return false
}
