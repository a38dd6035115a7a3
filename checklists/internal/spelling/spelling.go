// Package spelling knows names as they are written: their words, their
// spellings, and how likely each is to be met by chance.
package spelling

import (
	"iter"
	"slices"
	"strings"
)

// OneOf reports whether word is in a list separated by spaces. Lists kept as
// strings cost nothing at start-up.
func OneOf(word, list string) bool {
	if word == "" || !strings.Contains(list, word) {
		return false
	}
	for entry := range strings.SplitSeq(list, " ") {
		if entry == word {
			return true
		}
	}
	return false
}

// HasAny reports whether text holds one of the parts.
func HasAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// IsWordByte reports whether c can be part of an identifier.
func IsWordByte(c byte) bool { return isAlphanumeric(c) || c == '_' }

func isAlphanumeric(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) }
func isLower(c byte) bool        { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool        { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool        { return '0' <= c && c <= '9' }

// Capitalized reports whether name starts with a capital.
func Capitalized(name string) bool { return name != "" && isUpper(name[0]) }

// Shouted reports whether name is written LIKE_THIS.
func Shouted(name string) bool {
	return Capitalized(name) && IsName(name, "") && name == strings.ToUpper(name)
}

// IsName reports whether text is one name: identifier characters and, after the first, those in extra.
func IsName(text, extra string) bool {
	if text == "" || isDigit(text[0]) || !IsWordByte(text[0]) {
		return false
	}
	for i := range len(text) {
		if !IsWordByte(text[i]) && strings.IndexByte(extra, text[i]) < 0 {
			return false
		}
	}
	return true
}

// Words splits a name in any spelling into its words, in lower case.
func Words(name string) (words []string) {
	isSeparator := func(r rune) bool { return r < 0x80 && !isAlphanumeric(byte(r)) }
	for part := range strings.FieldsFuncSeq(name, isSeparator) {
		start := 0
		for i := 1; i <= len(part); i++ {
			if i == len(part) || startsHump(part, i) {
				words = append(words, strings.ToLower(part[start:i]))
				start = i
			}
		}
	}
	return words
}

// startsHump finds the H and the R of maxHTTPRetries, but not the L of URLs.
func startsHump(name string, i int) bool {
	wordFollows := i+2 < len(name) && isLower(name[i+1]) && isLower(name[i+2])
	return isUpper(name[i]) && (wordFollows || !isUpper(name[i-1]))
}

// Fold is what all spellings of a name have in common.
func Fold(name string) string { return strings.Join(Words(name), "") }

// Kebab spells a name like-this.
func Kebab(name string) string { return strings.Join(Words(name), "-") }

// HasWord reports whether one of the words of name is in the list.
func HasWord(name, list string) bool {
	return slices.ContainsFunc(Words(name), func(word string) bool { return OneOf(word, list) })
}

// Occurrences yields each offset where name stands as a whole identifier.
func Occurrences(text, name string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for at := 0; name != ""; at += len(name) {
			i := strings.Index(text[at:], name)
			if i < 0 {
				return
			}
			at += i
			end := at + len(name)
			startsWord := at == 0 || !IsWordByte(text[at-1])
			endsWord := end == len(text) || !IsWordByte(text[end])
			if startsWord && endsWord && !yield(at) {
				return
			}
		}
	}
}

// Mentions reports whether name stands in text as a whole identifier.
func Mentions(text, name string) bool {
	for range Occurrences(text, name) {
		return true
	}
	return false
}

// FirstName is the identifier that text starts with, or "". It may hold the characters in extra.
func FirstName(text, extra string) string {
	end := 0
	for end < len(text) && (IsWordByte(text[end]) || strings.IndexByte(extra, text[end]) >= 0) {
		end++
	}
	return text[:end]
}

// LastName is the identifier that text ends with, or "". It may hold the characters in extra.
func LastName(text, extra string) string {
	start := len(text)
	for start > 0 && (IsWordByte(text[start-1]) || strings.IndexByte(extra, text[start-1]) >= 0) {
		start--
	}
	return text[start:]
}
