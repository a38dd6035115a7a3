package rules

import "math"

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
)

var classes = func() (table [256]class) {
	for b := '!'; b <= '~'; b++ {
		table[b] = otherSign
	}
	for b := 0x80; b <= 0xFF; b++ {
		table[b] = nonASCII
	}
	for i, members := range [...]string{"0123456789", "abcdef", "ghijklmnopqrstuvwxyz", "ABCDEF", "GHIJKLMNOPQRSTUVWXYZ", "_", "-", ".", "+/", "=", "~", " \t", "\r\n", "\"'`"} {
		for _, b := range members {
			table[b] = 1 << i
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

// Entropy is the Shannon entropy of the text, in bits per byte.
func Entropy(text []byte) (bits float64) {
	var counts [256]int32
	for _, b := range text {
		counts[b]++
	}
	for _, n := range counts {
		if p := float64(n) / float64(len(text)); n > 0 {
			bits -= p * math.Log2(p)
		}
	}
	return bits
}
