// Package signoff reads the manual release checklist, and the committed record
// of who went through it for a version.
package signoff

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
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
	// goldmark's task-list extension would compile regexps at every start of devtool.
	document := goldmark.DefaultParser().Parse(text.NewReader(source))
	section, seen := "", map[Item]int{}
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker gives no error
		switch block := node.FirstChild(); {
		case !entering:
		case node.Kind() == ast.KindHeading:
			section = oneLine(node, source)
		case node.Kind() == ast.KindListItem && block != nil && !block.IsRaw():
			if words := afterBox(oneLine(block, source)); words != "" {
				item := Item{Section: section, Text: words}
				if seen[item]++; seen[item] > 1 {
					item.Text += fmt.Sprintf(" (%d)", seen[item])
				}
				item.Line = 1 + bytes.Count(source[:block.Lines().At(0).Start], []byte("\n"))
				items = append(items, item)
			}
		}
		return ast.WalkContinue, nil
	})
	return items
}

// afterBox gives a task's words, or "" for another list item. "[]" is a common slip.
func afterBox(line string) string {
	for _, box := range []string{"[ ]", "[x]", "[X]", "[]"} {
		if words, ok := strings.CutPrefix(line, box); ok && !strings.HasPrefix(words, "(") {
			return strings.TrimSpace(words)
		}
	}
	return ""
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
