package changelog

import (
	"slices"
	"strings"

	"devtool/internal/markup"
)

type line struct {
	text       string
	level      int    // of a heading, from 1; 0 for other lines
	version    string // that a heading names
	content    bool   // says something, unlike a rule or a link definition
	underlined bool
}

const (
	// deepestLevel is that of "######" and of <h6>.
	deepestLevel = 6
	// plainLevel is that of a heading without markup, which any other one ends.
	plainLevel = deepestLevel + 1
	// maxIndent is how far Markdown lets a heading be indented; further in, it is code.
	maxIndent = 3
)

// Parse reads a changelog's text.
func Parse(text string) Changelog {
	p := parser{raw: strings.Split(withoutComments(text), "\n")}
	lines := make([]line, len(p.raw))
	for i := 0; i < len(lines); i++ {
		l, underlined := p.read(i)
		if l.level > 0 {
			l.text = patterns().linkTarget.ReplaceAllString(l.text, "]")
			l.version = versionIn(l.text)
		}
		l.underlined = underlined
		lines[i] = l
		if underlined {
			i++
		}
	}
	demotePlainHeadings(lines)
	return Changelog{lines, strings.Split(text, "\n")}
}

// withoutComments keeps the line numbers.
func withoutComments(text string) string {
	return patterns().comment.ReplaceAllStringFunc(text, func(comment string) string {
		return strings.Repeat("\n", strings.Count(comment, "\n"))
	})
}

type parser struct {
	raw        []string
	fence      string // that closes the code block we are in
	underlines markup.Underlines
}

// trimmed is line i, or "" past the end.
func (p *parser) trimmed(i int) string {
	if i >= len(p.raw) {
		return ""
	}
	return strings.TrimSpace(p.raw[i])
}

// read classifies line i, and reports whether the next line is its underline.
func (p *parser) read(i int) (l line, underlined bool) {
	text := p.trimmed(i)
	level, title := markedHeading(p.raw[i])
	l.text = text
	switch {
	case p.fence != "":
		l.content = true
		if strings.HasPrefix(text, p.fence) {
			p.fence = ""
		}
	case p.isOverline(i):
	case opensFence(text):
		p.fence = text[:markup.MinRun]
	case isRule(text):
	case level > 0:
		l.text, l.level = title, level
	case isUnderlined(text, p.trimmed(i+1)):
		l.level = p.underlines.Level(p.trimmed(i + 1))
		return l, true
	case patterns().filler.MatchString(text):
	case isPlainHeading(p.raw[i], text):
		l.level = plainLevel
	default:
		l.content = true
	}
	return l, false
}

// isOverline recognises reStructuredText's rule above a title. The shortest
// rule is left out, as "~~~" around one line is a code block.
func (p *parser) isOverline(i int) bool {
	text := p.trimmed(i)
	return isRule(text) && len(text) > markup.MinRun && p.trimmed(i+2) == text
}

// opensFence passes over ```code``` that ends on its own line.
func opensFence(text string) bool {
	if markup.Fence(text) == "" {
		return false
	}
	return text[0] == '~' || strings.Count(text, "```") == 1
}

// markedHeading reads Markdown's "## Title", AsciiDoc's "== Title" and HTML's "<h2>Title".
func markedHeading(raw string) (level int, title string) {
	text := strings.TrimLeft(raw, " ")
	if len(raw)-len(text) > maxIndent {
		return 0, ""
	}
	if level, rest := markup.HashHeading(text); level > 0 {
		return hashLevel(text, level, rest)
	}
	if match := patterns().asciiDocHeading.FindStringSubmatch(text); match != nil {
		return len(match[1]), match[2]
	}
	if match := patterns().htmlHeading.FindStringSubmatch(text); match != nil {
		return int(match[1][0] - '0'), match[2]
	}
	return 0, ""
}

// hashLevel counts as part of the title the hashes beyond the deepest level,
// and the last one where nothing follows it.
func hashLevel(text string, hashes int, rest string) (level int, title string) {
	if strings.TrimSpace(rest) == "" {
		hashes--
	}
	level = min(hashes, deepestLevel)
	return level, strings.TrimLeft(text[level:], " \t")
}

func isPlainHeading(raw, text string) bool {
	indented := !strings.HasPrefix(raw, text)
	return !indented && !isBullet(text) && patterns().plainHeading.MatchString(text)
}

// demotePlainHeadings makes prose of the lines that start with a version, where versions have real headings.
func demotePlainHeadings(lines []line) {
	if !slices.ContainsFunc(lines, func(l line) bool { return l.version != "" && l.level != plainLevel }) {
		return
	}
	for i, l := range lines {
		if l.level == plainLevel {
			lines[i] = line{text: l.text, content: true}
		}
	}
}

func isRule(text string) bool { return markup.IsRule(text, `=-~^+*#"`) }

func isBullet(text string) bool {
	return strings.HasPrefix(text, "- ") || strings.HasPrefix(text, "* ") || strings.HasPrefix(text, "+ ")
}

func isUnderlined(title, next string) bool {
	if title == "" || isBullet(title) || !isRule(next) {
		return false
	}
	// Markdown's underlines may be of any length. A short row of tildes opens a code block.
	return next[0] == '=' || next[0] == '-' || len(next) >= len(title)
}

// versionIn takes a heading's first version, passing over a date with dots.
func versionIn(heading string) string {
	matches := patterns().version.FindAllStringSubmatch(heading, 2)
	if len(matches) == 0 {
		return ""
	}
	first, last := matches[0][1], matches[len(matches)-1][1]
	if patterns().date.MatchString(first) && !patterns().date.MatchString(last) {
		return last
	}
	return first
}
