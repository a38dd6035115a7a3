// Package ascii is how the built-in rules read the bytes around a hit by hand.
// Nothing here fails out of range, since a text may end anywhere.
package ascii

// Class is a set of bytes, as a union of the groups below.
type Class uint16

// The groups. Each byte but a control character is in exactly one.
const (
	Digit Class = 1 << iota
	LowerHex
	LowerRest
	UpperHex
	UpperRest
	Underscore
	Dash
	Dot
	PlusSlash
	Equals
	Tilde
	Blank
	LineEnd
	Quote
	OtherSign
	NonASCII
)

// The usual unions.
const (
	Lower     = LowerHex | LowerRest
	Upper     = UpperHex | UpperRest
	Letter    = Lower | Upper
	Alnum     = Letter | Digit
	HexDigit  = Digit | LowerHex | UpperHex
	Word      = Alnum | Underscore
	Base64URL = Word | Dash
	Base64Std = Alnum | PlusSlash
	Space     = Blank | LineEnd
	Visible   = ^Space
	Separator = Underscore | Dash | Dot
)

var classes = func() (table [256]Class) {
	for b := '!'; b <= '~'; b++ {
		table[b] = OtherSign
	}
	for b := 0x80; b <= 0xFF; b++ {
		table[b] = NonASCII
	}
	groups := [...]struct {
		class   Class
		members string
	}{
		{Digit, "0123456789"}, {LowerHex, "abcdef"}, {LowerRest, "ghijklmnopqrstuvwxyz"}, {UpperHex, "ABCDEF"},
		{UpperRest, "GHIJKLMNOPQRSTUVWXYZ"}, {Underscore, "_"}, {Dash, "-"}, {Dot, "."}, {PlusSlash, "+/"},
		{Equals, "="}, {Tilde, "~"}, {Blank, " \t"}, {LineEnd, "\r\n"}, {Quote, "\"'`"},
	}
	for _, group := range groups {
		for _, b := range group.members {
			table[b] = group.class
		}
	}
	return table
}()

// Has reports whether a byte is of the class.
func (c Class) Has(b byte) bool { return classes[b]&c != 0 }

// At reports whether data has a byte of the class at i.
func (c Class) At(data []byte, i int) bool {
	return uint(i) < uint(len(data)) && classes[data[i]]&c != 0
}

// Skip returns the end of the run that starts at from, cut off after most bytes.
func (c Class) Skip(data []byte, from, most int) int {
	limit := min(len(data), from+most)
	for from < limit && classes[data[from]]&c != 0 {
		from++
	}
	return from
}

// SkipBack returns the start of the run that ends at from, cut off after most bytes.
func (c Class) SkipBack(data []byte, from, most int) int {
	limit := max(0, from-most)
	for from > limit && classes[data[from-1]]&c != 0 {
		from--
	}
	return from
}

// Covers reports whether the text has only bytes of the class.
func (c Class) Covers(text []byte) bool { return ClassesIn(text)&^c == 0 }

// In reports whether the text has a byte of the class.
func (c Class) In(text []byte) bool { return ClassesIn(text)&c != 0 }

// Count is how many bytes of the text are of the class.
func (c Class) Count(text []byte) (n int) {
	for _, b := range text {
		if c.Has(b) {
			n++
		}
	}
	return n
}

// HasBothCases reports whether the text has small letters and capitals.
func HasBothCases(text []byte) bool { return Lower.In(text) && Upper.In(text) }

// ClassesIn is the union of the groups that the text's bytes are in.
func ClassesIn(text []byte) (all Class) {
	for _, b := range text {
		all |= classes[b]
	}
	return all
}
