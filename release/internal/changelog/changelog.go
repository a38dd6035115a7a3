// Package changelog finds a version's entry in a changelog. It goes line by
// line, since Markdown is only one of the forms: reStructuredText, AsciiDoc and
// plain text are common too, and a Markdown parser misreads them.
package changelog

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"devtool/release/internal/version"
)

// Entry is the part of a changelog under one version's heading.
type Entry struct {
	Line       int
	Empty      bool
	Unreleased bool
}

// Changelog is a parsed changelog.
type Changelog struct{ lines []line }

type line struct {
	text    string
	level   int    // of a heading, from 1; 0 for other lines
	version string // that a heading names
	content bool   // says something, unlike a rule or a link definition
}

// plainLevel is that of a heading without markup, which any other one ends.
const plainLevel = 7

type patterns struct {
	version, date, marked, plain, lead, target, filler, unreleased, placeholder, comment *regexp.Regexp
}

var re = sync.OnceValue(func() patterns {
	const lead = `(?i)^[\s*_\[]*(?:(?:version|release|changes in|what's new in|\d{4}-\d\d-\d\d)[\s:,*_\[(-]+)*`
	return patterns{
		version: regexp.MustCompile(`(?:^|[^\d.])(` + version.Pattern + `)`),
		date:    regexp.MustCompile(`^(\d{4}\.\d\d?\.\d\d?|\d\d?\.\d\d?\.\d{4})$`),
		marked:  regexp.MustCompile(`^ {0,3}(?:(#{1,6})\s*|(={1,6})\s+|<[hH]([1-6])[^>]*>)(\S.*)`),
		// "1.2.3 (2026-01-02)", "**Version 1.2.3**", Debian's "app (1.2.3) unstable; ...", but no sentence.
		plain:       regexp.MustCompile(lead + `(?:[\w.+-]+ \()?v?` + version.Pattern + `[*_\])]*(?:\s*$|\s*[-–—:/(,\[]|\s+(?:\d|unreleased|\w+;))`),
		lead:        regexp.MustCompile(lead + `v?\d+\.\d`),
		target:      regexp.MustCompile(`\]\([^)]*\)|<[^>]*>|https?://\S+`),
		filler:      regexp.MustCompile(`(?i)^(?:[\s\pP=~^+]*|\s*\[[^\]]+\]:\s*\S+.*|\.\. _.*|\s*(?:</?\w[^>]*>\s*)+|[*_]*(?:added|changed|deprecated|removed|fixed|security)[*_:]*)$`),
		unreleased:  regexp.MustCompile(`(?i)\b(?:unreleased|not (?:yet )?released|in development|tb[ad]|yyyy-mm-dd|\d{4}-(?:\d\d|xx)-xx)\b`),
		placeholder: regexp.MustCompile(`(?i)^[\s\pP]*(?:(?:released?|date|release date|released on)[\s\pP]+)?(?:unreleased|not (?:yet )?released|tb[ad]|todo)[\s\pP]*$`),
		comment:     regexp.MustCompile(`(?s)<!--.*?-->`),
	}
})

// Parse reads a changelog's text.
func Parse(text string) Changelog {
	text = re().comment.ReplaceAllStringFunc(text, func(comment string) string { return strings.Repeat("\n", strings.Count(comment, "\n")) })
	raw := strings.Split(text, "\n")
	lines := make([]line, len(raw))
	var underlines []byte // a style's level is the order in which it first appears
	fence := ""
	for i := 0; i < len(raw); i++ {
		l, trimmed := &lines[i], strings.TrimSpace(raw[i])
		l.text = trimmed
		switch marked := re().marked.FindStringSubmatch(raw[i]); {
		case fence != "":
			if l.content = true; strings.HasPrefix(trimmed, fence) {
				fence = ""
			}
		case isRule(trimmed) && i+2 < len(raw) && strings.TrimSpace(raw[i+2]) == trimmed && len(trimmed) > 3: // an overline
		case strings.HasPrefix(trimmed, "```") && strings.Count(trimmed, "```") == 1, strings.HasPrefix(trimmed, "~~~"):
			fence = trimmed[:3]
		case isRule(trimmed):
		case marked != nil:
			l.text, l.level = marked[4], len(marked[1])+len(marked[2])
			if marked[3] != "" {
				l.level = int(marked[3][0] - '0')
			}
		case i+1 < len(raw) && isUnderlined(trimmed, strings.TrimSpace(raw[i+1])):
			i++
			style := strings.TrimSpace(raw[i])[0]
			if !slices.Contains(underlines, style) {
				underlines = append(underlines, style)
			}
			l.level = slices.Index(underlines, style) + 1
		case re().filler.MatchString(trimmed):
		case strings.HasPrefix(raw[i], trimmed) && !isBullet(trimmed) && re().plain.MatchString(trimmed):
			l.level = plainLevel
		default:
			l.content = true
		}
		if l.level > 0 {
			l.text = re().target.ReplaceAllString(l.text, "]")
			l.version = versionIn(l.text)
		}
	}
	// Where versions have real headings, a line that starts with one is prose.
	if slices.ContainsFunc(lines, func(l line) bool { return l.version != "" && l.level != plainLevel }) {
		for i, l := range lines {
			if l.level == plainLevel {
				lines[i] = line{text: l.text, content: true}
			}
		}
	}
	return Changelog{lines}
}

func isRule(text string) bool {
	return len(text) >= 3 && strings.ContainsAny(text[:1], `=-~^+*#"`) && strings.Trim(text, text[:1]) == ""
}

func isBullet(text string) bool {
	return strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "* ") || strings.HasPrefix(text, "+ ")
}

// isUnderlined leaves a short row of tildes to open a code block.
func isUnderlined(title, next string) bool {
	return title != "" && !isBullet(title) && isRule(next) && (next[0] == '=' || next[0] == '-' || len(next) >= len(title))
}

// versionIn takes a heading's first version, passing over a date with dots.
func versionIn(heading string) string {
	matches := re().version.FindAllStringSubmatch(heading, 2)
	switch {
	case len(matches) == 0:
		return ""
	case len(matches) == 2 && re().date.MatchString(matches[0][1]) && !re().date.MatchString(matches[1][1]):
		return matches[1][1]
	}
	return matches[0][1]
}

// Entry finds the entry of a version.
func (c Changelog) Entry(v version.Version) (Entry, bool) {
	// A heading that starts with the version goes before "Upgrading from 1.2.3".
	at := slices.IndexFunc(c.lines, func(l line) bool { return v.Is(l.version) && re().lead.MatchString(l.text) })
	if at < 0 {
		at = c.outermost(v)
	}
	if at < 0 {
		return Entry{}, false
	}
	heading := c.lines[at]
	entry := Entry{Line: at + 1, Empty: true, Unreleased: re().unreleased.MatchString(heading.text)}
	for _, l := range c.lines[at+1:] {
		if heading.endsAt(l) {
			break
		}
		if l.content && entry.Empty && re().placeholder.MatchString(l.text) {
			entry.Unreleased = true
		}
		entry.Empty = entry.Empty && !l.content
	}
	return entry, true
}

// outermost finds a heading that names v and is not part of another version's entry.
func (c Changelog) outermost(v version.Version) int {
	var within line
	for i, l := range c.lines {
		if l.level == 0 || within.version != "" && !within.endsAt(l) {
			continue
		}
		if within = l; v.Is(l.version) {
			return i
		}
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
		return next.level <= l.level || re().lead.MatchString(next.text)
	}
	return next.level < l.level && l.level != plainLevel || re().unreleased.MatchString(next.text)
}

// UnreleasedLine is the line of the heading for unreleased changes, or 0.
func (c Changelog) UnreleasedLine() int {
	return 1 + slices.IndexFunc(c.lines, func(l line) bool {
		return l.level > 0 && l.version == "" && re().unreleased.MatchString(l.text)
	})
}
