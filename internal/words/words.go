// Package words shapes text for a person to read: safe, counted, shortened or
// wrapped. It knows no terminal.
package words

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/agnivade/levenshtein"
)

// Safe makes text from elsewhere (a file name, a title, a line of code) fit to
// print on one line: control characters, direction overrides and invalid bytes
// are spelled out, and it cannot be read as a CI workflow command.
func Safe(text string) string {
	var b strings.Builder
	for i, r := range text {
		switch {
		case r == utf8.RuneError && !strings.HasPrefix(text[i:], "\uFFFD"):
			fmt.Fprintf(&b, `\x%02x`, text[i])
		case r == '\n':
			b.WriteString(`\n`)
		case r == '\r':
			b.WriteString(`\r`)
		case r == '\t':
			b.WriteByte(' ')
		case r < 0x80 && unicode.IsControl(r):
			fmt.Fprintf(&b, `\x%02x`, r)
		case unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r):
			fmt.Fprintf(&b, `\u%04x`, r)
		default:
			b.WriteRune(r)
		}
	}
	safe := strings.ReplaceAll(b.String(), "##[", `##\[`)
	safe = strings.ReplaceAll(safe, "##vso[", `##vso\[`) // Azure Pipelines obeys it anywhere in a line
	if strings.HasPrefix(strings.TrimSpace(safe), "::") {
		return strings.Replace(safe, "::", `\::`, 1)
	}
	return safe
}

// Count gives "1 file" or "2 files". Pass the plural where it is irregular.
func Count(n int, singular string, plural ...string) string {
	switch {
	case n == 1:
		return "1 " + singular
	case len(plural) > 0:
		return fmt.Sprintf("%d %s", n, plural[0])
	}
	return fmt.Sprintf("%d %ss", n, singular)
}

// Nearest returns the candidate that word is most likely a slip for, or "".
func Nearest(word string, candidates []string) string {
	word = strings.ToLower(word)
	best, bestCost := "", max(2, len(word)/3)+1
	for _, candidate := range candidates {
		lower := strings.ToLower(candidate)
		cost := levenshtein.ComputeDistance(word, lower)
		if len(word) >= 3 && strings.Contains(lower, word) {
			cost = min(cost, 2)
		}
		if cost < bestCost && cost < len(lower) {
			best, bestCost = candidate, cost
		}
	}
	return best
}

// Sample names the first few items, and counts the rest: "a, b and 3 more".
func Sample(items []string, most int) string {
	if len(items) <= most {
		return strings.Join(items, ", ")
	}
	return strings.Join(items[:most], ", ") + " " + AndMore(len(items)-most)
}

// AndMore ends a list that leaves out n items.
func AndMore(n int) string { return fmt.Sprintf("and %d more", n) }
