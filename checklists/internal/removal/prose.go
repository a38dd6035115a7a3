package removal

import (
	"slices"
	"strings"

	"devtool/checklists/internal/outline"
	"devtool/internal/markup"
)

// proseLine is what a line of a document lies in.
type proseLine struct {
	example  bool // a fenced or indented block
	history  bool // a directive about the past
	headings headings
}

// headings are those that a line stands under, outermost first.
type headings []section

type section struct {
	level    int
	subject  string // the last word of its title
	historic bool
}

func (h headings) enter(level int, title string) headings {
	for len(h) > 0 && h[len(h)-1].level >= level {
		h = h[:len(h)-1]
	}
	return append(slices.Clip(h), section{level, lastWord(strings.TrimRight(title, " `*")), historicTitle(title)})
}

func (p proseLine) inThePast() bool {
	return p.history || slices.ContainsFunc(p.headings, func(s section) bool { return s.historic })
}

func (p proseLine) about(subject string) bool {
	return slices.ContainsFunc(p.headings, func(s section) bool { return s.subject == subject })
}

func (d *document) proseAt(at int) proseLine {
	if d.prose == nil {
		d.prose = readProse(d.text, d.language)
	}
	return d.prose[d.lineNumber(at)-1]
}

func readProse(text string, language outline.Language) []proseLine {
	lines := strings.Split(text, "\n")
	out := make([]proseLine, len(lines))
	fence := ""
	var underlines markup.Underlines
	var open headings
	block, past := -1, false // the indentation of the line that opened a block, and whether it is about the past
	for i, line := range lines {
		trimmed := strings.TrimSpace(line)
		if trimmed != "" && outline.Indent(line) <= block {
			block, past = -1, false
		}
		switch level, title := heading(lines, i, &underlines); {
		case fence != "":
			if strings.HasPrefix(trimmed, fence) {
				fence = ""
			}
		case language != outline.RST && opensFence(lines, i, trimmed):
			fence = markup.Fence(trimmed)
		case level > 0:
			open = open.enter(level, title)
		case hasAny(trimmed, ".. versionchanged::", ".. versionremoved::"):
			block, past = outline.Indent(line), true
		case block < 0 && language == outline.RST && (strings.HasSuffix(trimmed, "::") && !strings.HasPrefix(trimmed, "..") ||
			hasAny(trimmed, ".. code", ".. sourcecode", ".. toctree", ".. autosummary")):
			block = outline.Indent(line)
		}
		indented := language == outline.Markdown && strings.HasPrefix(line, "    ") && i > 0 && (lines[i-1] == "" || out[i-1].example)
		out[i] = proseLine{example: fence != "" || block >= 0 && outline.Indent(line) > block || indented, history: past, headings: open}
	}
	return out
}

// opensFence takes a longer row of tildes right below text for an underline.
func opensFence(lines []string, i int, trimmed string) bool {
	if markup.Fence(trimmed) == "" {
		return false
	}
	belowText := i > 0 && lines[i-1] != ""
	return trimmed[0] == '`' || !belowText || len(trimmed) == markup.MinRun
}

// heading gives the level of the heading at line i, or 0.
func heading(lines []string, i int, underlines *markup.Underlines) (level int, title string) {
	line := lines[i]
	level, title = markup.HashHeading(line)
	if level > 0 && strings.HasPrefix(title, " ") {
		return level, title
	}
	if i+1 == len(lines) || line == "" || line[0] == ' ' {
		return 0, ""
	}
	under := strings.TrimSpace(lines[i+1])
	if !markup.IsRule(under, "=-~^*+") {
		return 0, ""
	}
	return underlines.Level(under), line
}

func historicTitle(title string) bool {
	title = strings.ToLower(strings.Trim(title, " :[]*"))
	version, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(title, "version "), "v"), " ")
	return outline.OneOf(title, "history changes news releases removals upgrading migration unreleased") ||
		strings.Count(version, ".") == 2 && strings.Trim(version, "0123456789.]") == "" && (strings.HasPrefix(title, "v") || !strings.ContainsAny(title, "aeiou")) ||
		hasAny(title, "changelog", "change log", "release notes", "release history", "version history", "what's new", "breaking change",
			"migrating from", "migration from", "migration guide", "upgrading from", "upgrading to", "upgrade guide", "removed", "retrospective")
}

// speaksOfThePast recognises a sentence that tells of a removal, so is no leftover of one.
func speaksOfThePast(line string) bool {
	line = strings.ToLower(line)
	return !hasAny(line, "will be removed", "to be removed") && hasAny(line, "was removed", "were removed", "been removed", "removed in ", "(removed",
		"now removed", "no longer", "renamed to", "renamed from", "was renamed", "been renamed", "formerly", "was called", "the removed ", "previously called", "previously known",
		"previously named", "used to be", "was replaced", "been replaced", "was dropped", "was deleted", "~~")
}

func hasAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
