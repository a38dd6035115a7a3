package outline

import (
	"iter"
	"strings"
)

// OneOf reports whether word is in a list separated by spaces. Lists kept as
// strings cost nothing at start-up.
func OneOf(word, list string) bool {
	for from := 0; word != "" && !strings.Contains(word, " "); from++ {
		i := strings.Index(list[from:], word)
		if i < 0 {
			break
		}
		from += i
		if end := from + len(word); (from == 0 || list[from-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
	}
	return false
}

// IsWordByte reports whether c can be part of an identifier.
func IsWordByte(c byte) bool { return isLower(c) || isUpper(c) || isDigit(c) || c == '_' }

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isDigit(c byte) bool { return '0' <= c && c <= '9' }

// Capitalized reports whether name starts with a capital.
func Capitalized(name string) bool { return name != "" && isUpper(name[0]) }

// Words splits a name in any spelling into its words, in lower case.
func Words(name string) (words []string) {
	start := 0
	for i := 0; i <= len(name); i++ {
		separator := i == len(name) || name[i] < 0x80 && (name[i] == '_' || !IsWordByte(name[i]))
		hump := !separator && i > start && isUpper(name[i]) &&
			(!isUpper(name[i-1]) || i+2 < len(name) && isLower(name[i+1]) && isLower(name[i+2]))
		if (separator || hump) && i > start {
			words = append(words, strings.ToLower(name[start:i]))
		}
		if separator {
			start = i + 1
		} else if hump {
			start = i
		}
	}
	return words
}

// Fold is what all spellings of a name have in common.
func Fold(name string) string { return strings.Join(Words(name), "") }

// HasWord reports whether one of the words of name is in the list.
func HasWord(name, list string) bool {
	for _, word := range Words(name) {
		if OneOf(word, list) {
			return true
		}
	}
	return false
}

func kebab(name string) string { return strings.Join(Words(name), "-") }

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
			if (at == 0 || !IsWordByte(text[at-1])) && (end == len(text) || !IsWordByte(text[end])) && !yield(at) {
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

// lineReach bounds the search for a line's ends, so that a minified file stays cheap.
const lineReach = 2000

// LineSpan is the line around the offset, without its line end.
func LineSpan(text string, at int) Span {
	from, to := max(0, at-lineReach), min(len(text), at+lineReach)
	if i := strings.IndexByte(text[at:to], '\n'); i >= 0 {
		to = at + i
	}
	return Span{from + strings.LastIndexByte(text[from:at], '\n') + 1, to}
}

// LineAt is the text of the line around the offset.
func LineAt(text string, at int) string {
	line := LineSpan(text, at)
	return text[line.Start:line.End]
}

// Lines yields each line with its offset, without its line end.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		at := 0
		for line := range strings.Lines(text) {
			if !yield(at, strings.TrimSuffix(line, "\n")) {
				return
			}
			at += len(line)
		}
	}
}

// Indent is the width of a line's leading white space.
func Indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// IsName reports whether text is one name: identifier characters and those in extra.
func IsName(text, extra string) bool {
	for i := range len(text) {
		if !IsWordByte(text[i]) && (i == 0 || strings.IndexByte(extra, text[i]) < 0) {
			return false
		}
	}
	return text != "" && !isDigit(text[0])
}

func isShouted(name string) bool {
	return IsName(name, "") && Capitalized(name) && name == strings.ToUpper(name)
}

// configLike reports whether a type's or a file's name says that it holds settings.
func configLike(name string) bool {
	return HasWord(name, "config configuration conf cfg settings preferences prefs defaults")
}
