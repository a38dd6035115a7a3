// Package signoff reads the manual release checklist, and the committed record
// of who went through it for a version.
package signoff

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/yuin/goldmark/ast"

	"devtool/internal/markup"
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
	section := ""
	seen := map[Item]int{}
	_ = ast.Walk(markup.Parse(source), func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker gives no error
		if !entering {
			return ast.WalkContinue, nil
		}
		if node.Kind() == ast.KindHeading {
			section = oneLine(node, source)
		}
		text, line := taskOf(node, source)
		if text == "" {
			return ast.WalkContinue, nil
		}
		key := Item{Section: section, Text: text}
		seen[key]++
		if seen[key] > 1 {
			text += fmt.Sprintf(" (%d)", seen[key])
		}
		items = append(items, Item{Section: section, Text: text, Line: line})
		return ast.WalkContinue, nil
	})
	return items
}

// taskOf gives the text of a list item that has a box, or "" for any other node.
func taskOf(node ast.Node, source []byte) (text string, line int) {
	block := node.FirstChild()
	if node.Kind() != ast.KindListItem || block == nil || block.IsRaw() {
		return "", 0
	}
	text = afterBox(oneLine(block, source))
	if text == "" {
		return "", 0
	}
	return text, 1 + bytes.Count(source[:block.Lines().At(0).Start], []byte("\n"))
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
