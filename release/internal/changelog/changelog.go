// Package changelog finds a version's entry in a changelog. It goes line by
// line, since Markdown is only one of the forms: reStructuredText, AsciiDoc and
// plain text are common too, and a Markdown parser misreads them.
package changelog

import (
	"slices"
	"strings"

	"devtool/release/internal/version"
)

// Entry is the part of a changelog under one version's heading.
type Entry struct {
	Line       int
	Empty      bool
	Unreleased bool
}

// Changelog is a parsed changelog.
type Changelog struct {
	lines []line
	raw   []string
}

// Entry finds the entry of a version.
func (c Changelog) Entry(v version.Version) (Entry, bool) {
	// A heading that starts with the version goes before "Upgrading from 1.2.3".
	at := slices.IndexFunc(c.lines, func(l line) bool { return l.names(v) && patterns().versionFirst.MatchString(l.text) })
	if at < 0 {
		at = c.outermost(v)
	}
	if at < 0 {
		return Entry{}, false
	}
	heading := c.lines[at]
	entry := Entry{Line: at + 1, Empty: true, Unreleased: patterns().unreleased.MatchString(heading.text)}
	for _, l := range c.lines[at+1:] {
		if heading.endsAt(l) {
			break
		}
		if l.content {
			entry.Empty = false
			entry.Unreleased = entry.Unreleased || patterns().placeholder.MatchString(l.text)
			break
		}
	}
	return entry, true
}

// names reports whether a heading is of v, alone or in a list such as "1.4.0/0.9.0".
func (l line) names(v version.Version) bool {
	if l.version == "" {
		return false
	}
	list := patterns().versionList.FindString(l.text)
	return v.Is(l.version) || strings.HasPrefix(list, l.version) && slices.ContainsFunc(strings.Split(list, "/"), v.Is)
}

// outermost finds a heading that names v and is not part of another version's entry.
func (c Changelog) outermost(v version.Version) int {
	var within line
	for i, l := range c.lines {
		nested := within.version != "" && !within.endsAt(l)
		if l.level == 0 || nested {
			continue
		}
		if v.Is(l.version) {
			return i
		}
		within = l
	}
	return -1
}

// endsAt reports whether next closes the heading's entry. Some generators give
// patch releases a deeper heading than minor ones, and sections the same.
func (l line) endsAt(next line) bool {
	switch {
	case next.level == 0:
		return false
	case next.version != "":
		return next.level <= l.level || patterns().versionFirst.MatchString(next.text)
	}
	return next.level < l.level && l.level != plainLevel || patterns().unreleased.MatchString(next.text)
}

// UnreleasedLine is the line of the heading for unreleased changes, or 0.
func (c Changelog) UnreleasedLine() int {
	return 1 + slices.IndexFunc(c.lines, func(l line) bool {
		return l.level > 0 && l.version == "" && patterns().unreleased.MatchString(l.text)
	})
}

// ListsReleases is false for a page that only points elsewhere, or that tells how releases are made.
// A file of headings alone is a changelog that waits for its first entry.
func (c Changelog) ListsReleases() bool {
	hasEntry := slices.ContainsFunc(c.lines, func(l line) bool { return l.version != "" })
	hasText := slices.ContainsFunc(c.lines, func(l line) bool { return l.content })
	return hasEntry || c.UnreleasedLine() > 0 || !hasText
}
