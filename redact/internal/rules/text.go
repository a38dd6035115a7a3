package rules

import (
	"bytes"
	"strings"
)

// lineReach is how far along its line a probe looks for context.
const lineReach = 256

// byteAt is data[i], or 0 out of range.
func byteAt(data []byte, i int) byte {
	if uint(i) < uint(len(data)) {
		return data[i]
	}
	return 0
}

func oneOf(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }

func hasAt(data []byte, i int, text string) bool {
	return i >= 0 && i+len(text) <= len(data) && string(data[i:i+len(text)]) == text
}

// hasAtFold is hasAt in any letter case, for a text in lower case.
func hasAtFold(data []byte, i int, text string) bool {
	if i < 0 || i+len(text) > len(data) {
		return false
	}
	for j := range len(text) {
		if toLower(data[i+j]) != text[j] {
			return false
		}
	}
	return true
}

// afterPhrase skips the first of the phrases that stands at a place, if one does.
func afterPhrase(data []byte, at int, phrases ...string) int {
	for _, phrase := range phrases {
		if byteAt(data, at) == phrase[0] && hasAt(data, at, phrase) {
			return at + len(phrase)
		}
	}
	return at
}

func toLower(b byte) byte {
	if b-'A' < 26 {
		return b | 0x20
	}
	return b
}

func lowered(text []byte) string { return strings.ToLower(string(text)) }

// lineBefore is the line up to at, or its last lineReach bytes.
func lineBefore(data []byte, at int) []byte {
	line := data[max(0, at-lineReach):at]
	if bytes.IndexByte(line, '\n') < 0 { // much faster than looking back, on one long line
		return line
	}
	return line[bytes.LastIndexByte(line, '\n')+1:]
}

// lineAfter is the line from at, or its next lineReach bytes.
func lineAfter(data []byte, at int) []byte {
	line, _, _ := bytes.Cut(data[at:min(len(data), at+lineReach)], []byte("\n"))
	return bytes.TrimSuffix(line, []byte("\r"))
}

func nearby(data []byte, at, reach int) []byte {
	return data[max(0, at-reach):min(len(data), at+reach)]
}

// isEscape reports whether data[i] is the letter of \n, \r or \t.
func isEscape(data []byte, i int) bool {
	return byteAt(data, i-1) == '\\' && oneOf(byteAt(data, i), "nrt")
}

// startsWord reports whether no letter or digit runs up to at.
func startsWord(data []byte, at int) bool { return !alnum.at(data, at-1) || isEscape(data, at-1) }

// list is words with spaces between them; has also needs one at each end.
// Unlike a map, it costs nothing until it is used.
type list string

func (l list) has(word string) bool {
	for rest := string(l); word != ""; {
		i := strings.Index(rest, word)
		if i < 0 {
			break
		}
		if i > 0 && rest[i-1] == ' ' && i+len(word) < len(rest) && rest[i+len(word)] == ' ' {
			return !strings.Contains(word, " ")
		}
		rest = rest[i+1:]
	}
	return false
}

// any reports whether test(text, word) holds for a word of the list.
func (l list) any(test func(text, word string) bool, text string) bool {
	for word := range strings.FieldsSeq(string(l)) {
		if test(text, word) {
			return true
		}
	}
	return false
}

func (l list) inside(text string) bool { return l.any(strings.Contains, text) }
func (l list) starts(text string) bool { return l.any(strings.HasPrefix, text) }
func (l list) ends(text string) bool   { return l.any(strings.HasSuffix, text) }

// lastWord splits off the last word of a name in any style: snake_case,
// camelCase, APIKey. Digits and signs after it are dropped.
func lastWord(name []byte) (rest, last []byte) {
	end := (^letter).skipBack(name, len(name), len(name))
	start := lower.skipBack(name, end, end)
	if start == end {
		start = upper.skipBack(name, end, end)
	} else if upper.at(name, start-1) {
		start--
	}
	return name[:start], name[start:end]
}

// words lists the words of a name in lower case, the last first.
func words(name []byte) (all []string) {
	for rest, last := lastWord(name); len(last) > 0; rest, last = lastWord(rest) {
		all = append(all, lowered(last))
	}
	return all
}

// deepInRun reports whether so many bytes of a class lead up to a place that
// nothing starts there. It keeps a long run from being read again and again.
func deepInRun(data []byte, at int, c class, depth int) bool {
	return at-c.skipBack(data, at, depth) == depth
}

// inRepetition reports whether the text around a place repeats a unit that is
// too short to hold a name and a secret. Every anchor in it would cost a probe.
func inRepetition(data []byte, at int) bool {
	const longestUnit, reach = 10, 32
	if at < reach || at+reach+longestUnit > len(data) {
		return false
	}
	around := (*[2*reach + longestUnit]byte)(data[at-reach:])
	for unit := 3; unit <= longestUnit; unit++ {
		if around[reach+unit] == around[reach] && bytes.Equal(around[:2*reach], around[unit:unit+2*reach]) {
			return true
		}
	}
	return false
}
