// Package markup reads the structure of documents. What is known to be Markdown
// goes through Parse. Changelogs and a project's docs may as well be
// reStructuredText, AsciiDoc or plain text, which a Markdown parser misreads,
// so they are read line by line with the rest of this package.
package markup

import (
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// Parse reads CommonMark. To it a table is a paragraph and a task's box is text,
// since goldmark's extensions would compile regexps at every start of devtool.
func Parse(source []byte) ast.Node {
	return goldmark.DefaultParser().Parse(text.NewReader(source))
}

// MinRun is how often a character must repeat to make a fence or a rule.
const MinRun = 3

// leadingRun is the repeats of one of chars that line starts with, or "".
func leadingRun(line, chars string) string {
	if line == "" || !strings.Contains(chars, line[:1]) {
		return ""
	}
	rest := strings.TrimLeft(line, line[:1])
	return line[:len(line)-len(rest)]
}

// Fence gives the backticks or tildes with which a trimmed line opens a code
// block, or "". A later line that starts with them closes it.
func Fence(line string) string {
	if run := leadingRun(line, "`~"); len(run) >= MinRun {
		return run
	}
	return ""
}

// HashHeading splits "## Title" into 2 and " Title". The level is 0 for a line
// that starts otherwise. The caller decides whether "##Title" will do.
func HashHeading(line string) (level int, rest string) {
	level = len(leadingRun(line, "#"))
	return level, line[level:]
}

// IsRule reports whether a trimmed line is a row of one of chars, such as "=====".
func IsRule(line, chars string) bool {
	return len(line) >= MinRun && leadingRun(line, chars) == line
}

// Underlines gives levels to the underlined headings of one document. The zero value is ready.
type Underlines struct{ seen string }

// Level is the place, from 1, at which a rule's character first underlined a heading.
func (u *Underlines) Level(rule string) int {
	if !strings.Contains(u.seen, rule[:1]) {
		u.seen += rule[:1]
	}
	return 1 + strings.Index(u.seen, rule[:1])
}
