// Package prose reads documents: their anchors, their examples, and the parts that tell of the past.
// It goes line by line, since reStructuredText and plain text would be misread as Markdown.
package prose

import (
	"strings"
	"unicode"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
	"devtool/internal/markup"
)

// The markups.
var (
	Markdown = source.Language{Name: "Markdown", Files: "*.md *.mdx *.markdown *.mdown *.mkd *.mdc", Form: source.Prose, Read: read}
	RST      = source.Language{Name: "reStructuredText", Files: "*.rst", Form: source.Prose, Read: read}
	Plain    = source.Language{Name: "text", Form: source.Prose, Read: read,
		Files: "*.txt *.adoc *.asciidoc *.org *.texi *.pod *.1 *.5 *.7 *.8 *.scd *.ronn *.rdoc *.textile readme install contributing usage faq"}
)

const noBlock = -1

type reader struct {
	*source.File
	isRST       bool
	underlines  markup.Underlines
	fence       string
	blockIndent int  // of the line that opened an indented block
	blockIsPast bool // as under ".. versionchanged::"
	pastLevel   int  // of the heading that opened a section about the past, or 0
	previous    string
}

func read(f *source.File) {
	r := reader{File: f, isRST: f.Language.Name == "reStructuredText", blockIndent: noBlock}
	for at, line := range source.Lines(f.Text) {
		span := source.Span{Start: at, End: at + len(line)}
		r.readLine(span, line)
		indented := r.blockIndent != noBlock && source.Indent(line) > r.blockIndent
		if r.fence != "" || indented {
			f.Examples = append(f.Examples, span)
		}
		if r.pastLevel > 0 || r.blockIsPast {
			f.Past = append(f.Past, span)
		}
		r.previous = line
	}
}

func (r *reader) readLine(span source.Span, line string) {
	trimmed := strings.TrimSpace(line)
	if trimmed != "" && source.Indent(line) <= r.blockIndent {
		r.blockIndent, r.blockIsPast = noBlock, false
	}
	switch {
	case r.fence != "":
		if strings.HasPrefix(trimmed, r.fence) {
			r.fence = ""
		}
	case r.opensFence(trimmed):
		r.fence = markup.Fence(trimmed)
	case spelling.HasAny(trimmed, ".. versionchanged::", ".. versionremoved::"):
		r.blockIndent, r.blockIsPast = source.Indent(line), true
	case r.blockIndent != noBlock:
	case r.isRST && opensLiteralBlock(trimmed):
		r.blockIndent = source.Indent(line)
	case !r.isRST && r.previous == "" && strings.HasPrefix(line, "    "):
		r.blockIndent = len("    ") - 1
	default:
		r.readHeading(span, line)
		r.readLabels(span, line)
	}
}

// opensFence takes a longer row of tildes right below text for an underline.
func (r *reader) opensFence(trimmed string) bool {
	if r.isRST || markup.Fence(trimmed) == "" {
		return false
	}
	return trimmed[0] == '`' || r.previous == "" || len(trimmed) == markup.MinRun
}

func opensLiteralBlock(trimmed string) bool {
	endsParagraph := strings.HasSuffix(trimmed, "::") && !strings.HasPrefix(trimmed, "..")
	return endsParagraph || spelling.HasAny(trimmed, ".. code", ".. sourcecode", ".. toctree", ".. autosummary")
}

func (r *reader) readHeading(span source.Span, line string) {
	level, title := markup.HashHeading(line)
	if !strings.HasPrefix(title, " ") || level == 0 {
		below := strings.TrimSpace(source.LineAt(r.Text, min(span.End+1, len(r.Text))))
		if line == "" || line[0] == ' ' || !markup.IsRule(below, "=-~^*+") {
			return
		}
		level, title = r.underlines.Level(below), line
	}
	if level <= r.pastLevel {
		r.pastLevel = 0
	}
	if r.pastLevel == 0 && isAboutThePast(title) {
		r.pastLevel = level
	}
	r.declareAnchor(slug(title), span.Start)
}

// readLabels reads the anchors that a writer set by hand.
func (r *reader) readLabels(span source.Span, line string) {
	for _, opener := range []string{`name="`, `id="`, "{#", "{ #", ".. _"} {
		_, rest, _ := strings.Cut(line, opener)
		r.declareAnchor(spelling.FirstName(rest, "-."), span.Start)
	}
}

func (r *reader) declareAnchor(name string, at int) {
	if name != "" {
		r.Decls = append(r.Decls, source.Decl{Kind: source.Anchor, Name: name, At: at})
	}
}

// slug is the anchor that GitHub gives a heading.
func slug(title string) string {
	title, _, _ = strings.Cut(title, "](") // a link's target is not shown
	return strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
			return unicode.ToLower(r)
		}
		return -1
	}, strings.Trim(title, " #"))
}
