package rules

import "devtool/redact/internal/match"

// class is a set of bytes, as a union of the groups below.
type class uint16

const (
	digit class = 1 << iota
	lowerHex
	lowerRest
	upperHex
	upperRest
	underscore
	dash
	dot
	plusSlash
	equals
	tilde
	blank
	lineEnd
	quote
	otherSign
	nonASCII

	lower     = lowerHex | lowerRest
	upper     = upperHex | upperRest
	letter    = lower | upper
	alnum     = letter | digit
	hexDigit  = digit | lowerHex | upperHex
	word      = alnum | underscore
	base64URL = word | dash
	base64Std = alnum | plusSlash
	space     = blank | lineEnd
	visible   = ^space
)

var classes = func() (table [256]class) {
	for b := '!'; b <= '~'; b++ {
		table[b] = otherSign
	}
	for b := 0x80; b <= 0xFF; b++ {
		table[b] = nonASCII
	}
	groups := [...]struct {
		class   class
		members string
	}{
		{digit, "0123456789"},
		{lowerHex, "abcdef"},
		{lowerRest, "ghijklmnopqrstuvwxyz"},
		{upperHex, "ABCDEF"},
		{upperRest, "GHIJKLMNOPQRSTUVWXYZ"},
		{underscore, "_"},
		{dash, "-"},
		{dot, "."},
		{plusSlash, "+/"},
		{equals, "="},
		{tilde, "~"},
		{blank, " \t"},
		{lineEnd, "\r\n"},
		{quote, "\"'`"},
	}
	for _, group := range groups {
		for _, b := range group.members {
			table[b] = group.class
		}
	}
	return table
}()

// at reports whether data has a byte of the class at i, which may be out of range.
func (c class) at(data []byte, i int) bool {
	return uint(i) < uint(len(data)) && classes[data[i]]&c != 0
}

// skip returns the end of the run that starts at from, cut off after most bytes.
func (c class) skip(data []byte, from, most int) int {
	for limit := min(len(data), from+most); from < limit && classes[data[from]]&c != 0; {
		from++
	}
	return from
}

// skipBack returns the start of the run that ends at from, cut off after most bytes.
func (c class) skipBack(data []byte, from, most int) int {
	for limit := max(0, from-most); from > limit && classes[data[from-1]]&c != 0; {
		from--
	}
	return from
}

// covers reports whether the text has only bytes of the class.
func (c class) covers(text []byte) bool { return classesIn(text)&^c == 0 }

func classesIn(text []byte) (all class) {
	for _, b := range text {
		all |= classes[b]
	}
	return all
}

func span(start, end int) match.Span { return match.Span{Start: start, End: end} }
