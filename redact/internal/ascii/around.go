package ascii

import (
	"bytes"
	"strings"
)

// LineReach is how far along its line a rule looks for context.
const LineReach = 256

// ByteAt is data[i], or 0 out of range.
func ByteAt(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

// OneOf reports whether b is in the set.
func OneOf(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }

// OneOfAt reports whether data[i] is in the set.
func OneOfAt(data []byte, i int, set string) bool { return OneOf(ByteAt(data, i), set) }

// HasAt reports whether the text starts at data[i].
func HasAt(data []byte, i int, text string) bool {
	return i >= 0 && i+len(text) <= len(data) && string(data[i:i+len(text)]) == text
}

// HasBefore reports whether the text ends at data[i].
func HasBefore(data []byte, i int, text string) bool { return HasAt(data, i-len(text), text) }

// EndsWith reports whether data ends with the text.
func EndsWith(data []byte, text string) bool { return HasBefore(data, len(data), text) }

// Contains reports whether the text is anywhere in data.
func Contains(data []byte, text string) bool { return bytes.Contains(data, []byte(text)) }

// HasAtFold is HasAt in any letter case, for a text in lower case.
func HasAtFold(data []byte, i int, text string) bool {
	if i < 0 || i+len(text) > len(data) {
		return false
	}
	for j := range len(text) {
		if ToLower(data[i+j]) != text[j] {
			return false
		}
	}
	return true
}

// AfterPhrase skips the first of the phrases that stands at a place, if one does.
func AfterPhrase(data []byte, at int, phrases ...string) int {
	for _, phrase := range phrases {
		if ByteAt(data, at) == phrase[0] && HasAt(data, at, phrase) {
			return at + len(phrase)
		}
	}
	return at
}

// ToLower changes only the letters A to Z.
func ToLower(b byte) byte {
	if 'A' <= b && b <= 'Z' {
		return b + 'a' - 'A'
	}
	return b
}

// Lowered is the text in lower case.
func Lowered(text []byte) string { return strings.ToLower(string(text)) }

// LineBefore is the line up to at, or its last LineReach bytes.
func LineBefore(data []byte, at int) []byte {
	line := data[max(0, at-LineReach):at]
	if bytes.IndexByte(line, '\n') < 0 { // much faster than looking back, on one long line
		return line
	}
	return line[bytes.LastIndexByte(line, '\n')+1:]
}

// LineAfter is the line from at, or its next LineReach bytes.
func LineAfter(data []byte, at int) []byte {
	line, _, _ := bytes.Cut(data[at:min(len(data), at+LineReach)], []byte("\n"))
	return bytes.TrimSuffix(line, []byte("\r"))
}

// Nearby is the text within reach of a place, on both sides.
func Nearby(data []byte, at, reach int) []byte {
	return data[max(0, at-reach):min(len(data), at+reach)]
}

// IsEscape reports whether data[i] is the letter of \n, \r or \t.
func IsEscape(data []byte, i int) bool { return ByteAt(data, i-1) == '\\' && OneOfAt(data, i, "nrt") }

// StartsWord reports whether no letter or digit runs up to at.
func StartsWord(data []byte, at int) bool { return !Alnum.At(data, at-1) || IsEscape(data, at-1) }

// DeepInRun reports whether so many bytes of a class lead up to a place that
// nothing starts there. It keeps a long run from being read again and again.
func DeepInRun(data []byte, at int, c Class, depth int) bool {
	return at-c.SkipBack(data, at, depth) == depth
}

// InRepetition reports whether the text around a place repeats a unit that is
// too short to hold a name and a secret. Every anchor in it would cost a probe.
func InRepetition(data []byte, at int) bool {
	const shortestUnit, longestUnit, reach = 3, 10, 32
	if at < reach || at+reach+longestUnit > len(data) {
		return false
	}
	around := (*[2*reach + longestUnit]byte)(data[at-reach:])
	for unit := shortestUnit; unit <= longestUnit; unit++ {
		if around[reach+unit] == around[reach] && bytes.Equal(around[:2*reach], around[unit:unit+2*reach]) {
			return true
		}
	}
	return false
}

// InStringOrComment reports whether a place in code is inside one, as far as its line tells.
func InStringOrComment(data []byte, at int) bool {
	line := LineBefore(data, at)
	return OpenQuote(line) != 0 || Contains(line, "//") || Contains(line, "# ")
}

// OpenQuote returns the quote that the end of line is inside of, or 0.
func OpenQuote(line []byte) (open byte) {
	for i := 0; i < len(line); i++ {
		b := line[i]
		switch {
		case b == '\\':
			i++
		case b == open:
			open = 0
		case open == 0 && Quote.Has(b):
			open = b
		}
	}
	return open
}
