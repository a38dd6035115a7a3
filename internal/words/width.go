package words

import (
	"strings"
	"unicode"

	"golang.org/x/text/width"
)

// Truncate shortens text to at most limit terminal columns, ending it with "…".
func Truncate(text string, limit int) string {
	if Columns(text) <= limit {
		return text
	}
	used := 0
	for i, r := range text {
		used += runeColumns(r)
		if used >= limit {
			return text[:i] + "…"
		}
	}
	return text
}

// Columns is how wide a terminal shows text.
func Columns(text string) int {
	n := 0
	for _, r := range text {
		n += runeColumns(r)
	}
	return n
}

func runeColumns(r rune) int {
	if unicode.In(r, unicode.Mn, unicode.Cf) {
		return 0
	}
	if kind := width.LookupRune(r).Kind(); kind == width.EastAsianWide || kind == width.EastAsianFullwidth {
		return 2
	}
	return 1
}

// Wrap breaks text between words into lines of at most limit columns. A longer
// word has a line of its own.
func Wrap(text string, limit int) (lines []string) {
	for _, word := range strings.Fields(text) {
		last := len(lines) - 1
		if last >= 0 && Columns(lines[last])+1+Columns(word) <= limit {
			lines[last] += " " + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
