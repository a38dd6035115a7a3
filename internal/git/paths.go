package git

import (
	"strings"

	"github.com/go-git/go-git/v5/plumbing/format/gitignore"
)

// PathSet selects files with gitignore-style patterns, "!" included. Its zero
// value selects none.
type PathSet struct {
	matcher gitignore.Matcher
}

// NewPathSet parses patterns, passing over blank ones and comments.
func NewPathSet(patterns []string) PathSet {
	var parsed []gitignore.Pattern
	for _, pattern := range patterns {
		pattern = strings.TrimSpace(pattern)
		if pattern == "" || pattern[0] == '#' {
			continue
		}
		if rest, ok := strings.CutPrefix(pattern, "./"); ok {
			pattern = "/" + rest
		}
		parsed = append(parsed, gitignore.ParsePattern(pattern, nil))
	}
	if parsed == nil {
		return PathSet{}
	}
	return PathSet{gitignore.NewMatcher(parsed)}
}

// Empty reports whether the set has no patterns.
func (s PathSet) Empty() bool { return s.matcher == nil }

// Has reports whether the file at a slash-separated path from the top is selected.
func (s PathSet) Has(path string) bool {
	return s.matcher != nil && s.matcher.Match(strings.Split(path, "/"), false)
}
