package checklists

import (
	"slices"
	"strings"

	"devtool/internal/git"
)

// pathSet ignores letter case, as README and readme are one convention.
type pathSet struct {
	git.PathSet
	literals []string // a path that matches holds one; looking for them first is far cheaper
}

func newPathSet(lists ...[]string) pathSet {
	var patterns, literals []string
	for _, pattern := range slices.Concat(lists...) {
		pattern = strings.ToLower(strings.TrimSpace(pattern))
		patterns = append(patterns, pattern)
		literals = append(literals, longestLiteral(pattern))
	}
	return pathSet{git.NewPathSet(patterns), literals}
}

// longestLiteral is text that every match of the pattern holds. It may be "".
func longestLiteral(pattern string) (longest string) {
	beforeClass, _, _ := strings.Cut(strings.TrimPrefix(pattern, "./"), "[")
	isSpecial := func(r rune) bool { return strings.ContainsRune(`*?/!\`, r) }
	for part := range strings.FieldsFuncSeq(beforeClass, isSpecial) {
		if len(part) > len(longest) {
			longest = part
		}
	}
	return longest
}

func (s pathSet) has(name string) bool {
	name = strings.ToLower(name)
	return slices.ContainsFunc(s.literals, func(literal string) bool { return strings.Contains(name, literal) }) && s.Has(name)
}
