package rules

import (
	"strings"

	"devtool/redact/internal/ascii"
)

// A shape spells a token's form: literal text, and runs such as {a36}, {h20-40}
// and {u30+}, each a class from shapeClass and how many bytes of it. Shapes are
// read as they are matched, so that there is nothing to compile.
type shape string

// longestRun is where a run with no upper limit is cut off.
const longestRun = 16 << 10

func shapeClass(name byte) ascii.Class {
	switch name {
	case 'a':
		return ascii.Alnum
	case 'b':
		return ascii.Base64Std
	case 'd':
		return ascii.Digit
	case 'h':
		return ascii.Digit | ascii.LowerHex
	case 'H':
		return ascii.HexDigit
	case 'g': // of a GUID
		return ascii.HexDigit | ascii.Dash
	case 'l':
		return ascii.Lower | ascii.Digit
	case 'U':
		return ascii.Upper | ascii.Digit
	case 'u':
		return ascii.Base64URL
	case 'w':
		return ascii.Word
	case 'x': // base64 in either alphabet
		return ascii.Base64URL | ascii.PlusSlash
	case 't':
		return ascii.Base64URL | ascii.Dot | ascii.Tilde
	case '=':
		return ascii.Equals
	}
	panic("rules: no class " + string(name))
}

// run is the inside of a pair of braces.
type run struct {
	class       ascii.Class
	least, most int
}

func parseRun(spec shape) run {
	r := run{class: shapeClass(spec[0])}
	count := string(spec[1:])
	if least, open := strings.CutSuffix(count, "+"); open {
		r.least, r.most = parseCount(least), longestRun
		return r
	}
	least, most, _ := strings.Cut(count, "-")
	r.least = parseCount(least)
	r.most = max(r.least, parseCount(most))
	return r
}

func parseCount(digits string) (n int) {
	for i := range len(digits) {
		n = n*10 + int(digits[i]-'0')
	}
	return n
}

// forward returns where the shape ends when it starts at data[at], or -1. A
// run gives back bytes only to let the literal after it match.
func (s shape) forward(data []byte, at int) int {
	for ; s != "" && s[0] != '{'; s, at = s[1:], at+1 {
		if ascii.ByteAt(data, at) != s[0] {
			return -1
		}
	}
	if s == "" {
		return at
	}
	closing := strings.IndexByte(string(s), '}')
	r, rest := parseRun(s[1:closing]), s[closing+1:]
	for end := r.class.Skip(data, at, r.most); end >= at+r.least; end-- {
		if rest == "" || rest[0] == '{' || ascii.ByteAt(data, end) == rest[0] {
			return rest.forward(data, end)
		}
	}
	return -1
}

// backward returns where the shape starts when it ends at data[at], or -1. A
// run gives back bytes only to let the literal before it match.
func (s shape) backward(data []byte, at int) int {
	s, literal := s.cutLastLiteral()
	at -= len(literal)
	if !ascii.HasAt(data, at, literal) {
		return -1
	}
	if s == "" {
		return at
	}
	opening := strings.LastIndexByte(string(s), '{')
	r, rest := parseRun(s[opening+1:len(s)-1]), s[:opening]
	_, literal = rest.cutLastLiteral()
	for start := r.class.SkipBack(data, at, r.most); start <= at-r.least; start++ {
		if ascii.HasAt(data, start-len(literal), literal) {
			return rest.backward(data, start)
		}
	}
	return -1
}

// cutLastLiteral splits the shape after its last run.
func (s shape) cutLastLiteral() (rest shape, literal string) {
	afterRun := strings.LastIndexByte(string(s), '}') + 1
	return s[:afterRun], string(s[afterRun:])
}

// fits reports whether the whole text has the shape.
func (s shape) fits(text []byte) bool { return s.forward(text, 0) == len(text) }

// aroundAnchor splits the shape at its longest literal.
func (s shape) aroundAnchor() (head shape, anchor string, tail shape) {
	for at := 0; at < len(s); {
		literal, rest, _ := strings.Cut(string(s[at:]), "{")
		if len(literal) > len(anchor) {
			head, anchor, tail = s[:at], literal, s[at+len(literal):]
		}
		at += len(literal) + 1 + strings.IndexByte(rest, '}') + 1
	}
	return head, anchor, tail
}
