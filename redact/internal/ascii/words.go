package ascii

import (
	"slices"
	"strings"
)

// List is words with spaces between them, and one at each end. Unlike a map, it
// costs nothing until it is used.
type List string

// Has reports whether the word is in the list.
func (l List) Has(word string) bool {
	if word == "" || strings.Contains(word, " ") {
		return false
	}
	for rest := string(l); ; {
		i := strings.Index(rest, word)
		if i < 0 {
			return false
		}
		if strings.HasSuffix(rest[:i], " ") && strings.HasPrefix(rest[i+len(word):], " ") {
			return true
		}
		rest = rest[i+1:]
	}
}

// Any reports whether test(text, word) holds for a word of the list.
func (l List) Any(test func(text, word string) bool, text string) bool {
	for word := range strings.FieldsSeq(string(l)) {
		if test(text, word) {
			return true
		}
	}
	return false
}

// Inside reports whether a word of the list is anywhere in the text.
func (l List) Inside(text string) bool { return l.Any(strings.Contains, text) }

// Starts reports whether the text starts with a word of the list.
func (l List) Starts(text string) bool { return l.Any(strings.HasPrefix, text) }

// Ends reports whether the text ends with a word of the list.
func (l List) Ends(text string) bool {
	// Every file's name is asked, and its last letters rule out most lists.
	lastTwo, last := text[max(0, len(text)-2):], text[max(0, len(text)-1):]
	mayEnd := strings.Contains(string(l), lastTwo+" ") || strings.Contains(string(l), " "+last+" ")
	return mayEnd && l.Any(strings.HasSuffix, text)
}

// HasWordOf reports whether one of the Words of a name is in the list.
func (l List) HasWordOf(name []byte) bool { return slices.ContainsFunc(Words(name), l.Has) }

// LastWord splits off the last word of a name in any style: snake_case,
// camelCase, APIKey. Digits and signs after it are dropped.
func LastWord(name []byte) (rest, last []byte) {
	end := len(name)
	for end > 0 && !Letter.Has(name[end-1]) {
		end--
	}
	start := Lower.SkipBack(name, end, end)
	if start == end {
		start = Upper.SkipBack(name, end, end)
	} else if Upper.At(name, start-1) {
		start--
	}
	return name[:start], name[start:end]
}

// Words lists the words of a name, in lower case.
func Words(name []byte) (all []string) {
	for rest, last := LastWord(name); len(last) > 0; rest, last = LastWord(rest) {
		all = append(all, Lowered(last))
	}
	slices.Reverse(all)
	return all
}
