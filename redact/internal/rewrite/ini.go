package rewrite

import (
	"bufio"
	"strings"

	"devtool/redact/internal/match"
)

// countINI counts repeated sections, and as faults the keys that hold a
// placeholder: its bracket would open a section and its colon end the key, and
// INI has no quotes for a key.
func countINI(r *bufio.Reader) (keyCount, error) {
	const noKey = -1
	var counts keyCount
	sections := map[string]bool{}
	keyIndent := noKey
	err := eachLine(r, func(line string) {
		text := strings.TrimSpace(line)
		indent := len(line) - len(strings.TrimLeft(line, " \t"))
		name, isSection := sectionName(text)
		switch {
		case isINIComment(text):
		case keyIndent != noKey && indent > keyIndent: // the value goes on
		case isSection:
			if sections[name] {
				counts.repeats++
			}
			sections[name] = true
			keyIndent = noKey
		default:
			if hasPlaceholderBefore(text, "=:") {
				counts.faults++
			}
			keyIndent = indent
		}
	})
	return counts, err
}

func isINIComment(text string) bool { return text == "" || text[0] == '#' || text[0] == ';' }

// sectionName reads up to the bracket that closes the first, past any placeholder's.
func sectionName(text string) (string, bool) {
	if !strings.HasPrefix(text, "[") || strings.HasPrefix(text, match.PlaceholderStart) {
		return "", false
	}
	depth := 0
	for at, r := range text {
		switch r {
		case '[':
			depth++
		case ']':
			depth--
		}
		if depth == 0 {
			return text[1:at], true
		}
	}
	return "", false
}

func startsWithSection(head string) bool {
	for line := range strings.Lines(head) {
		text := strings.TrimSpace(line)
		if !isINIComment(text) {
			_, ok := sectionName(text)
			return ok
		}
	}
	return false
}

// hasPlaceholderBefore reports whether a placeholder starts before the first
// separator that no backslash escapes.
func hasPlaceholderBefore(text, separators string) bool {
	for at := 0; at < len(text); at++ {
		switch {
		case strings.HasPrefix(text[at:], match.PlaceholderStart):
			return true
		case strings.IndexByte(separators, text[at]) >= 0:
			return false
		case text[at] == '\\' && !strings.HasPrefix(text[at+1:], "["):
			at++
		}
	}
	return false
}
