// Package source is the outline of one file: what it declares and imports, and
// which of its bytes are code, strings or comments. It gives the readers of the
// languages tokens and brackets, so they take files that do not compile.
package source

import (
	"iter"
	"path"
	"sort"
	"strings"

	"devtool/checklists/internal/spelling"
)

// File is the outline of one file.
type File struct {
	Path, Text string
	Language   *Language
	Decls      []Decl
	Imports    []Import
	Broken     bool // it does not parse, so its Decls say nothing

	Tests    Spans // test modules inside a source file
	Examples Spans // blocks of code in a document
	Past     Spans // parts of a document that tell of earlier versions

	tokens   []token
	comments Spans
}

// Read outlines text as its language has it.
func Read(name, text string, language *Language) *File {
	f := &File{Path: name, Text: text, Language: language}
	if language.IsCode() {
		f.lex()
	}
	if language.Read != nil {
		language.Read(f)
	}
	return f
}

// Zone is the sort of text at a place in a file.
type Zone uint8

// The zones.
const (
	Code Zone = iota
	String
	Comment
	Sentence // of a document
	Literal  // a code span or example in a document, or a line of data or shell
)

// ZoneAt tells what the offset lies in.
func (f *File) ZoneAt(at int) Zone {
	before := f.Text[LineSpan(f.Text, at).Start:at]
	switch f.Language.Form {
	case Tokens:
		if f.comments.Has(at) {
			return Comment
		}
		interpolated := max(strings.LastIndex(before, "#{"), strings.LastIndex(before, "${")) > strings.LastIndex(before, "}")
		if f.TokenAt(at).IsString() && !interpolated {
			return String
		}
		return Code
	case Prose:
		if f.Examples.Has(at) || InCodeSpan(before) {
			return Literal
		}
		return Sentence
	}
	if spelling.HasAny(" "+before, " # ", "\t# ", " ## ", " // ", "<!--") {
		return Comment
	}
	return Literal
}

// InCodeSpan reports whether the start of a line leaves a pair of backticks, or a <code> element, open.
func InCodeSpan(before string) bool {
	backticks := strings.Count(strings.ReplaceAll(before, "``", "`"), "`")
	return backticks%2 == 1 || strings.Count(before, "<code>") > strings.Count(before, "</code>")
}

// ImportsAt yields the imports of the statement around the offset.
func (f *File) ImportsAt(at int) iter.Seq[Import] {
	return func(yield func(Import) bool) {
		for _, imported := range f.Imports {
			if imported.Span.Has(at) && !yield(imported) {
				return
			}
		}
	}
}

// InImport reports whether the offset lies in an import statement.
func (f *File) InImport(at int) bool {
	for range f.ImportsAt(at) {
		return true
	}
	return false
}

// Span is a range of bytes.
type Span struct{ Start, End int }

// Has reports whether the offset lies in the span.
func (s Span) Has(at int) bool { return s.Start <= at && at < s.End }

// Spans are in order, and do not overlap.
type Spans []Span

// Has reports whether the offset lies in one of the spans.
func (s Spans) Has(at int) bool {
	i := sort.Search(len(s), func(i int) bool { return s[i].End > at })
	return i < len(s) && s[i].Has(at)
}

// lineReach bounds the search for a line's ends, so that a very long line stays cheap.
const lineReach = 2000

// LineSpan is the line around the offset, without its line end.
func LineSpan(text string, at int) Span {
	from := max(0, at-lineReach)
	to := min(len(text), at+lineReach)
	if i := strings.IndexByte(text[at:to], '\n'); i >= 0 {
		to = at + i
	}
	return Span{from + strings.LastIndexByte(text[from:at], '\n') + 1, to}
}

// LineAt is the text of the line around the offset.
func LineAt(text string, at int) string {
	line := LineSpan(text, at)
	return text[line.Start:line.End]
}

// Lines yields each line with its offset, without its line end.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		at := 0
		for line := range strings.Lines(text) {
			if !yield(at, strings.TrimSuffix(line, "\n")) {
				return
			}
			at += len(line)
		}
	}
}

// Indent is the width of a line's leading white space.
func Indent(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }

// WithoutExtension also takes the ".d" off a declaration file. A dotfile keeps its name.
func WithoutExtension(name string) string {
	if path.Ext(name) == path.Base(name) {
		return name
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".d")
}

// ModulePath is what an import names a file by: no extension, and the folder for its entry point.
func ModulePath(name string) string {
	module := WithoutExtension(name)
	if spelling.OneOf(path.Base(module), "index __init__ mod") && path.Dir(module) != "." {
		return path.Dir(module)
	}
	return module
}

// HoldsSettings reports whether the name of a type, a variable or a file says that it holds settings.
func HoldsSettings(name string) bool {
	return spelling.HasWord(name, "config configuration conf cfg settings preferences prefs defaults")
}
