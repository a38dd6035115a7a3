package match

import (
	"errors"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
	"unicode"
)

// ErrMatchesEmpty means that a pattern would match everywhere.
var ErrMatchesEmpty = errors.New("it matches the empty string")

// Pattern is a regular expression with what must be in a text for it to
// match. The expression itself is compiled only once that is seen.
type Pattern struct {
	source    string
	multiline bool
	shape     shape
	literals  []string  // nil when run is the filter
	run       runFilter // used when there are no literals

	secret      []int // the groups that hold the secret; the first that took part counts
	wholeAsLast bool  // the whole match is the secret when none of them took part

	compiled, resumed func() *regexp.Regexp
	outline           func() *outline
}

// Compile prepares a person's pattern. It is matched against each line, without
// the line end, unless it asks for one. A group named "secret" narrows the match.
func Compile(source string, ignoreCase bool) (*Pattern, error) {
	multiline := asksForLineEnd(source)
	flags := syntax.Perl
	if ignoreCase {
		flags |= syntax.FoldCase
	}
	if multiline {
		flags &^= syntax.OneLine
	}
	re, err := syntax.Parse(source, flags)
	if err != nil {
		return nil, err
	}
	multiline = multiline || matchesAnything(re)
	switch respelled := allowAccentForms(re); {
	case multiline:
		source = allowCRLF(re).String()
	case respelled:
		source = re.String()
	case ignoreCase:
		source = "(?i)" + source
	}
	p, err := newPattern(source, re, multiline)
	if err != nil {
		return nil, err
	}
	for group, name := range re.CapNames() {
		if name == "secret" {
			p.secret = append(p.secret, group)
		}
	}
	p.wholeAsLast = p.secret == nil || re.Op == syntax.OpAlternate
	return p, nil
}

// CompileRaw prepares a pattern that is matched against the whole text just as
// package regexp would. The secret is the given group or, with 0, the first
// group that took part, else the whole match.
func CompileRaw(source string, secretGroup int) (*Pattern, error) {
	re, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, err
	}
	if secretGroup < 0 || secretGroup > re.MaxCap() {
		return nil, errors.New("it has no such group")
	}
	p, err := newPattern(source, re, true)
	if err != nil {
		return nil, err
	}
	for group := 1; group <= re.MaxCap(); group++ {
		if secretGroup == 0 || secretGroup == group {
			p.secret = append(p.secret, group)
		}
	}
	p.wholeAsLast = secretGroup == 0
	return p, nil
}

func newPattern(source string, re *syntax.Regexp, multiline bool) (*Pattern, error) {
	p := &Pattern{source: source, multiline: multiline, shape: shapeOf(re), literals: requiredLiterals(re)}
	if p.shape.min == 0 {
		return nil, ErrMatchesEmpty
	}
	if p.literals == nil {
		p.run = bestRun(re)
	}
	if !multiline {
		for _, set := range []*byteSet{&p.shape.alphabet, &p.run.set} {
			set.remove('\n')
			set.remove('\r')
		}
	}
	p.compiled = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(source) }) // it parsed above
	// Package regexp cannot start in the middle of a text and still see the byte before.
	p.resumed = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\A(?s:.+?)(` + re.String() + `)`) })
	p.outline = sync.OnceValue(func() *outline {
		own, _ := syntax.Parse(source, syntax.Perl)
		return newOutline(own)
	})
	return p, nil
}

// asksForLineEnd reads the source, as the parsed form cannot tell \s from a
// class that names \n. A line end inside [^...] is one that it does not want.
func asksForLineEnd(source string) bool {
	excluding := false
	for i := 0; i < len(source); i++ {
		rest := source[i:]
		names := func(spellings ...string) bool {
			return slices.ContainsFunc(spellings, func(s string) bool { return strings.HasPrefix(rest, s) })
		}
		switch {
		case !excluding && names("\n", "\r", `\n`, `\r`, `\x0a`, `\x0A`, `\x0d`, `\x0D`):
			return true
		case names(`\Q`):
			quoted, _, _ := strings.Cut(rest, `\E`)
			if strings.ContainsAny(quoted, "\r\n") {
				return true
			}
			i += len(quoted)
		case names(`\`):
			i++
		case names("[^"):
			excluding = true
		case names("]"):
			excluding = false
		}
	}
	return false
}

// matchesAnything finds (?s). and [\s\S], which ask for line ends too.
func matchesAnything(re *syntax.Regexp) bool {
	// The parser makes [\s\S] an OpAnyChar only where it is a whole alternative.
	isFullClass := re.Op == syntax.OpCharClass && slices.Equal(re.Rune, []rune{0, unicode.MaxRune})
	return re.Op == syntax.OpAnyChar || isFullClass || slices.ContainsFunc(re.Sub, matchesAnything)
}

// allowCRLF lets each \n of a literal match a Windows line end as well.
func allowCRLF(re *syntax.Regexp) *syntax.Regexp {
	for _, sub := range re.Sub {
		allowCRLF(sub)
	}
	if re.Op != syntax.OpLiteral || !slices.Contains(re.Rune, '\n') {
		return re
	}
	re.Rune = slices.Clone(re.Rune) // a short literal lies inside re, which is overwritten below
	var parts []*syntax.Regexp
	for _, part := range flatten(re) {
		if part.Rune[0] == '\n' {
			cr := &syntax.Regexp{Op: syntax.OpLiteral, Rune: []rune{'\r'}}
			parts = append(parts, &syntax.Regexp{Op: syntax.OpQuest, Sub: []*syntax.Regexp{cr}})
		}
		parts = append(parts, part)
	}
	*re = syntax.Regexp{Op: syntax.OpConcat, Sub: parts}
	return re
}
