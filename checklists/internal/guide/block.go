package guide

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/util"
)

type block struct {
	node  ast.Node
	line  int
	level int    // of a heading
	text  string // without markup
	label string // in normal form: a heading's text, or the lead-in of a callout such as "Tip: ..."
	name  string // as written: a heading or a bold lead-in that may hold a section's title among other words
	html  string
	links []link
}

type link struct {
	target string
	line   int
}

func (b block) isProse() bool {
	return b.node.Kind() == ast.KindParagraph || b.node.Kind() == ast.KindBlockquote
}

// numberedList is nil for any other block.
func (b block) numberedList() *ast.List {
	if list, ok := b.node.(*ast.List); ok && list.IsOrdered() {
		return list
	}
	return nil
}

// blockReader gathers what the nodes of one block hold.
type blockReader struct {
	source      []byte
	lines       *lineCounter
	plain, html strings.Builder
	links       []link
	hasWords    bool   // whether plain has any yet
	inLeadIn    bool   // inside bold text that no word came before
	leadIn      string // that text
}

func readBlock(top ast.Node, source []byte, lines *lineCounter) block {
	b := block{node: top, line: lines.at(top.Pos())}
	r := blockReader{source: source, lines: lines}
	_ = ast.Walk(top, r.visit) // visit never fails
	b.text = strings.TrimSpace(r.plain.String())
	b.html = r.html.String()
	b.links = r.links
	if heading, ok := top.(*ast.Heading); ok {
		b.level = heading.Level
		b.label = normal(b.text)
		b.name = b.text
	} else if b.isProse() {
		b.label = normal(before(b.text, ":]"))
		b.name = r.leadIn
	}
	if isStepLabel(b.label) { // "Step 3: Tips" is a step
		b.name = ""
	}
	return b
}

func (r *blockReader) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	const bold = 2
	if emphasis, ok := node.(*ast.Emphasis); ok && emphasis.Level == bold {
		r.markBold(entering)
	}
	if !entering {
		return ast.WalkContinue, nil
	}
	switch n := node.(type) {
	case *ast.Text:
		r.addText(n)
	case *ast.Link:
		r.addLink(n, string(util.UnescapePunctuations(n.Destination)))
	case *ast.Image:
		r.addLink(n, string(util.UnescapePunctuations(n.Destination)))
		return ast.WalkSkipChildren, nil
	case *ast.AutoLink:
		r.addLink(n, "https://"+strings.TrimPrefix(string(n.URL(r.source)), "https://"))
	case *ast.RawHTML:
		r.addHTML(n, string(n.Segments.Value(r.source)))
	case *ast.HTMLBlock:
		html := string(n.Lines().Value(r.source))
		if n.HasClosure() {
			html += string(n.ClosureLine.Value(r.source))
		}
		r.addHTML(n, html)
	}
	return ast.WalkContinue, nil
}

func (r *blockReader) markBold(entering bool) {
	if r.inLeadIn {
		r.leadIn = r.plain.String()
	}
	r.inLeadIn = entering && !r.hasWords
}

func (r *blockReader) addText(n *ast.Text) {
	text := string(n.Value(r.source))
	if n.Parent().Kind() == ast.KindCodeSpan { // its dots end no sentence
		text = strings.NewReplacer(". ", " ", "? ", " ", "! ", " ").Replace(text)
	}
	r.plain.WriteString(text)
	r.hasWords = r.hasWords || normal(text) != ""
	if n.SoftLineBreak() || n.HardLineBreak() {
		r.plain.WriteByte(' ')
	}
}

func (r *blockReader) addLink(node ast.Node, target string) {
	r.links = append(r.links, link{target: target, line: r.lines.at(node.Pos())})
}

func (r *blockReader) addHTML(node ast.Node, html string) {
	r.html.WriteString(html)
	if strings.HasPrefix(strings.TrimSpace(html), "<!--") {
		return
	}
	for _, target := range append(attributes(html, "href"), attributes(html, "src")...) {
		r.addLink(node, target)
	}
}

func attributes(html, name string) (values []string) {
	for _, rest := range strings.Split(html, " "+name+"=")[1:] {
		if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'") {
			quote := rest[:1]
			values = append(values, before(rest[1:], quote))
		}
	}
	return values
}
