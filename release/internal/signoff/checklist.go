// Package signoff reads the manual release checklist, and the committed record
// of who went through it for a version.
package signoff

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	task "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/text"
)

// Item is a task of the checklist. A tick in the file means nothing: it would
// stay there for every later version.
type Item struct {
	Section string // the heading above it
	Text    string
	Line    int
}

// Items lists a Markdown file's tasks. Equal ones of a section are numbered, so
// that each needs its own sign-off.
func Items(source []byte) (items []Item) {
	document := goldmark.New(goldmark.WithExtensions(extension.TaskList)).Parser().Parse(text.NewReader(source))
	section, seen := "", map[Item]int{}
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker gives no error
		switch {
		case !entering:
		case node.Kind() == ast.KindHeading:
			section = oneLine(node, source)
		case node.Kind() == task.KindTaskCheckBox:
			block := node.Parent()
			_, words, _ := strings.Cut(oneLine(block, source), "]")
			item := Item{Section: section, Text: strings.TrimSpace(words)}
			if seen[item]++; seen[item] > 1 {
				item.Text += fmt.Sprintf(" (%d)", seen[item])
			}
			item.Line = 1 + bytes.Count(source[:block.Lines().At(0).Start], []byte("\n"))
			if item.Text != "" {
				items = append(items, item)
			}
		}
		return ast.WalkContinue, nil
	})
	return items
}

// oneLine is a block's source, the same however it is wrapped.
func oneLine(block ast.Node, source []byte) string {
	var words []string
	for i := range block.Lines().Len() {
		segment := block.Lines().At(i)
		words = append(words, strings.Fields(string(segment.Value(source)))...)
	}
	return strings.Join(words, " ")
}
