package match

import (
	"bytes"
	"strings"
	"unicode"
)

const (
	// PlaceholderStart is what every placeholder starts with.
	PlaceholderStart = "[REDACTED: "
	maxAliasSize     = 80
)

// Placeholder is what stands in for a match of the rule called alias.
func Placeholder(alias string) string { return PlaceholderStart + alias + "]" }

// ValidAlias reports whether a name can stand in a placeholder, and so inside
// a string of any format, without escapes.
func ValidAlias(alias string) bool {
	return alias != "" && len(alias) <= maxAliasSize && !strings.ContainsFunc(alias, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("-_. /:@+", r)
	})
}

// AliasOf is the part of a placeholder that names its rule.
func AliasOf(placeholder Span) Span {
	return Span{placeholder.Start + len(PlaceholderStart), placeholder.End - len("]")}
}

// FindPlaceholders lists a text's placeholders, in order.
func FindPlaceholders(data []byte) (found []Span) {
	for at := 0; ; at++ {
		next := bytes.Index(data[at:], []byte(PlaceholderStart))
		if next < 0 {
			return found
		}
		at += next
		if placeholder, ok := placeholderAt(data, at); ok {
			found = append(found, placeholder)
		}
	}
}

func placeholderAt(data []byte, at int) (Span, bool) {
	rest, starts := bytes.CutPrefix(data[at:], []byte(PlaceholderStart))
	alias, _, closed := bytes.Cut(rest[:min(len(rest), maxAliasSize+1)], []byte("]"))
	placeholder := Span{at, at + len(PlaceholderStart) + len(alias) + len("]")}
	return placeholder, starts && closed && ValidAlias(string(alias))
}
