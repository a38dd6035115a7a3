// Package glob matches names against patterns with "*". Patterns for the paths
// of a repository are in gitignore's style instead: see git.PathSet.
package glob

import (
	"path"
	"slices"
	"strings"
)

// Match matches a branch or a file's name as a shell would: "*" and "?" stop at
// a slash, and "[a-z]" is a class. A lone "*" matches every name, and every
// pattern matches its own spelling, a malformed one too.
func Match(pattern, name string) bool {
	if pattern == "*" || pattern == name {
		return true
	}
	matched, _ := path.Match(pattern, name)
	return matched
}

// MatchAny reports whether Match holds for one of the patterns.
func MatchAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Match(pattern, name) })
}

// MatchText matches free text, such as the check "build / test [linux]". Only
// "*" is special, and it stands for any text.
func MatchText(pattern, text string) bool {
	const slash = "\x00" // a stand-in that "*" does not stop at
	literal := strings.NewReplacer(`\`, `\\`, "?", `\?`, "[", `\[`, "/", slash)
	matched, _ := path.Match(literal.Replace(pattern), strings.ReplaceAll(text, "/", slash)) // escaped, so well formed
	return matched
}
