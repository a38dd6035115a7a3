// Package surprise measures how unlike code and prose a text is. It knows which
// letter tends to follow which two, from a table that generate.go builds.
package surprise

import _ "embed" // the table

//go:generate go run generate.go

// table holds the cost of each symbol after each two, in steps of 1/Scale bit.
//
//go:embed trigrams.bin
var table string

// Scale is how many steps of the table make one bit.
const Scale = 16

// What the table cannot know, since it has one symbol for all digits and one for all signs.
const (
	whichDigit = 3.3 // bits: one of ten
	whichSign  = 4.5 // bits: one of some two dozen that names and sentences seldom have
)

// Bits is what each character of the text costs to guess, on average. Names and
// sentences cost 2 to 4.5 bits, random hex about 6, and random base64 about 8.
func Bits(text []byte) float64 {
	if len(text) == 0 {
		return 0
	}
	steps := 0
	for trigram := range Trigrams(text) {
		steps += int(table[trigram])
	}
	bits := float64(steps) / Scale
	for _, b := range text {
		switch {
		case isDigit(b):
			bits += whichDigit
		case !isLetter(b) && !isSeparator(b):
			bits += whichSign
		}
	}
	return bits / float64(len(text))
}
