// Package guide reads how-to guides as Markdown and holds the checks of their shape.
package guide

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"

	"devtool/internal/markup"
)

// Page is a Markdown file as a row of top-level blocks.
type Page struct {
	Path   string
	source []byte
	blocks []block
}

// Parse reads CommonMark. A table is a paragraph to it, links included.
func Parse(path string, source []byte) *Page {
	p := &Page{Path: path, source: withoutFrontMatter(source)}
	root := markup.Parse(p.source)
	lines := lineCounter{source: p.source}
	for node := root.FirstChild(); node != nil; node = node.NextSibling() {
		if node.Kind() != ast.KindLinkReferenceDefinition {
			p.blocks = append(p.blocks, readBlock(node, p.source, &lines))
		}
	}
	// The page "Tips for shipping" is not one long Tip section.
	title := slices.IndexFunc(p.blocks, func(b block) bool { return b.level > 0 })
	if title >= 0 && p.blocks[title].level == 1 {
		p.blocks[title].name = ""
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
		slug := strings.Map(slugRune, b.text)
		earlier := seen[slug]
		seen[slug]++
		if earlier > 0 {
			slug += "-" + strconv.Itoa(earlier)
		}
		anchors[slug] = true
	}
	return anchors
}

func slugRune(r rune) rune {
	const dropped = -1
	switch {
	case r == ' ', r == '-':
		return '-'
	case r == '_', unicode.IsLetter(r), unicode.IsDigit(r):
		return unicode.ToLower(r)
	}
	return dropped
}
