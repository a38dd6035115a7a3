// Package guide reads how-to guides as Markdown and holds the checks of their shape.
package guide

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"

	"devtool/internal/markup"
)

// Page is a Markdown file as a row of top-level blocks.
type Page struct {
	Path   string
	source []byte
	blocks []block
}

type block struct {
	node  ast.Node
	line  int
	level int    // of a heading
	text  string // without markup
	label string // a heading's text, or the lead-in of a callout such as "**Tip:** ..."
	html  string
	links []link
}

type link struct {
	target string
	line   int
	image  bool
}

// Parse reads CommonMark. A table is a paragraph to it, links included.
func Parse(path string, source []byte) *Page {
	p := &Page{Path: path, source: withoutFrontMatter(source)}
	root := markup.Parse(p.source)
	lines := lineCounter{source: p.source}
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() != ast.KindLinkReferenceDefinition {
			p.blocks = append(p.blocks, p.read(node, &lines))
		}
	}
	return p
}

// withoutFrontMatter blanks the front matter, and keeps the line numbers.
func withoutFrontMatter(source []byte) []byte {
	if front, rest, ok := bytes.Cut(source, []byte("\n---\n")); ok && bytes.HasPrefix(front, []byte("---\n")) {
		return append(bytes.Repeat([]byte("\n"), bytes.Count(front, []byte("\n"))+2), rest...)
	}
	return source
}

// lineCounter numbers offsets that come in order.
type lineCounter struct {
	source       []byte
	offset, seen int
}

func (c *lineCounter) at(offset int) int {
	if offset > c.offset && offset <= len(c.source) {
		c.seen += bytes.Count(c.source[c.offset:offset], []byte("\n"))
		c.offset = offset
	}
	return c.seen + 1
}

func (p *Page) read(top ast.Node, lines *lineCounter) block {
	b := block{node: top, line: lines.at(top.Pos())}
	var plain, html strings.Builder
	_ = ast.Walk(top, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		markup := ""
		switch n := node.(type) {
		case *ast.Text:
			if n.Parent().Kind() == ast.KindCodeSpan { // its dots end no sentence
				plain.WriteString(strings.NewReplacer(". ", " ", "? ", " ", "! ", " ").Replace(string(n.Value(p.source))))
			} else {
				plain.Write(n.Value(p.source))
			}
			if n.SoftLineBreak() || n.HardLineBreak() {
				plain.WriteByte(' ')
			}
		case *ast.Link:
			b.links = append(b.links, link{string(util.UnescapePunctuations(n.Destination)), lines.at(n.Pos()), false})
		case *ast.Image:
			b.links = append(b.links, link{string(util.UnescapePunctuations(n.Destination)), lines.at(n.Pos()), true})
			return ast.WalkSkipChildren, nil
		case *ast.AutoLink:
			b.links = append(b.links, link{"https://" + strings.TrimPrefix(string(n.URL(p.source)), "https://"), lines.at(n.Pos()), false})
		case *ast.RawHTML:
			markup = string(n.Segments.Value(p.source))
		case *ast.HTMLBlock:
			if markup = string(n.Lines().Value(p.source)); n.HasClosure() {
				markup += string(n.ClosureLine.Value(p.source))
			}
		}
		if html.WriteString(markup); markup != "" && !strings.HasPrefix(strings.TrimSpace(markup), "<!--") {
			for _, attribute := range []string{"href", "src"} {
				for _, target := range attributes(markup, attribute) {
					b.links = append(b.links, link{target, lines.at(node.Pos()), attribute == "src"})
				}
			}
		}
		return ast.WalkContinue, nil
	})
	b.text, b.html = strings.TrimSpace(plain.String()), html.String()
	if heading, ok := top.(*ast.Heading); ok {
		b.level, b.label = heading.Level, normal(b.text)
	} else if top.Kind() == ast.KindParagraph || top.Kind() == ast.KindBlockquote {
		b.label = normal(b.text[:strings.IndexAny(b.text+":", ":]")])
	}
	return b
}

func attributes(html, name string) (values []string) {
	for _, rest := range strings.Split(html, " "+name+"=")[1:] {
		if rest != "" && (rest[0] == '"' || rest[0] == '\'') {
			value, _, _ := strings.Cut(rest[1:], rest[:1])
			values = append(values, value)
		}
	}
	return values
}

// normal drops letter case, emoji and punctuation.
func normal(title string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), " ")
}

// find is the last block that opens a section with one of the titles, or -1.
func (p *Page) find(titles []string) int {
	for i := len(p.blocks) - 1; i >= 0; i-- {
		if p.blocks[i].titled(titles) {
			return i
		}
	}
	return -1
}

func (b block) titled(titles []string) bool {
	for _, title := range titles {
		if title = normal(title); b.label == title || b.level > 0 && normal(b.text[:strings.IndexAny(b.text+":", ":(")]) == title {
			return true
		}
	}
	return false
}

// section is the block at i and all up to the next heading of its level or above.
func (p *Page) section(i int) []block {
	end := i + 1
	for end < len(p.blocks) && (p.blocks[end].level == 0 || p.blocks[i].level > 0 && p.blocks[end].level > p.blocks[i].level) {
		end++
	}
	return p.blocks[i:end]
}

// anchors are the fragments that GitHub gives the page.
func (p *Page) anchors() map[string]bool {
	anchors, seen := map[string]bool{"top": true}, map[string]int{}
	for _, b := range p.blocks {
		for _, name := range append(attributes(b.html, "id"), attributes(b.html, "name")...) {
			anchors[strings.ToLower(name)] = true
		}
		if b.level == 0 {
			continue
		}
		slug := strings.Map(func(r rune) rune {
			switch {
			case r == ' ':
				return '-'
			case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r):
				return unicode.ToLower(r)
			}
			return -1
		}, b.text)
		if seen[slug]++; seen[slug] > 1 {
			slug += "-" + strconv.Itoa(seen[slug]-1)
		}
		anchors[slug] = true
	}
	return anchors
}
