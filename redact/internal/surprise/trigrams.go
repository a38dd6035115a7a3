package surprise

import (
	"iter"
	"strings"
)

// A text is read as 26 letters in either case, and two more symbols.
const (
	anyDigit = 26 + iota
	wordBreak
	// Symbols is how many there are. The table has one entry for each three of them.
	Symbols
)

// Trigrams yields each symbol of a text with the two before it, as an index
// into the table. camelCase reads the same as snake_case.
func Trigrams(text []byte) iter.Seq[int] {
	return func(yield func(int) bool) {
		trigram := wordBreak*Symbols + wordBreak
		next := func(symbol int) bool {
			trigram = trigram%(Symbols*Symbols)*Symbols + symbol
			return yield(trigram)
		}
		for i, b := range text {
			if startsCamelWord(text, i) && !next(wordBreak) {
				return
			}
			if !next(symbolOf(b)) {
				return
			}
		}
	}
}

func symbolOf(b byte) int {
	switch {
	case isLetter(b):
		return int(b | caseBit - 'a')
	case isDigit(b):
		return anyDigit
	}
	return wordBreak
}

// startsCamelWord finds the K of apiKey and of APIKey.
func startsCamelWord(text []byte, i int) bool {
	if i == 0 || !isUpper(text[i]) {
		return false
	}
	endsAcronym := isUpper(text[i-1]) && i+1 < len(text) && isLower(text[i+1])
	return isLower(text[i-1]) || endsAcronym
}

const caseBit = 'a' - 'A'

func isLower(b byte) bool     { return 'a' <= b && b <= 'z' }
func isUpper(b byte) bool     { return 'A' <= b && b <= 'Z' }
func isLetter(b byte) bool    { return isLower(b) || isUpper(b) }
func isDigit(b byte) bool     { return '0' <= b && b <= '9' }
func isSeparator(b byte) bool { return strings.IndexByte(" _-./:,", b) >= 0 }
