// Package outline reads one file and says what it declares and imports, and
// which of its bytes are code, strings or comments. It works on tokens and
// brackets, so it takes any version of a language, and files that do not compile.
package outline

import (
	"path"
	"sort"
	"strings"
)

// Kind is what sort of thing a name stands for. Its value reads well in a message.
type Kind string

// The kinds of declaration.
const (
	Function   Kind = "function"
	Type       Kind = "type"
	Variable   Kind = "variable"
	Constant   Kind = "constant"
	Export     Kind = "export" // a name that a module passes on from another
	Method     Kind = "method"
	Field      Kind = "field"
	Parameter  Kind = "parameter"
	Variant    Kind = "enum member"
	Value      Kind = "value" // one of the strings that a type, flag or setting takes
	Flag       Kind = "flag"
	Subcommand Kind = "subcommand"
	Setting    Kind = "setting"
	CommandID  Kind = "command"
	EnvVar     Kind = "environment variable"
	Task       Kind = "task" // a make target or a package script
	Program    Kind = "program"
)

// TopLevel reports whether names of this kind belong to a module.
func (k Kind) TopLevel() bool {
	return k == Function || k == Type || k == Variable || k == Constant || k == Export
}

// Member reports whether names of this kind belong to a type or a function.
func (k Kind) Member() bool { return k == Method || k == Field || k == Variant || k == Parameter }

// Decl is one name that a file brings into being.
type Decl struct {
	Kind  Kind
	Name  string // a flag's is without its dashes
	Owner string // the type, function, flag, subcommand or parent key that it belongs to
	At    int    // byte offset

	Public bool
	// Inherits marks a member whose owner has a base, which may supply the name too.
	Inherits bool
	// Borrowed marks a name that is only used here and may be somebody else's,
	// such as a setting that is read or a key of an object literal.
	Borrowed bool
}

// Import is one name or module that a file takes from another.
type Import struct {
	From   string // the module as written, with "/", "." or "::"
	Name   string // "" for the module itself, "*" for all its names
	Local  string // what the file calls it; "" when it binds nothing
	At     int    // byte offset of Name, or of Local
	Span   Span   // the whole statement
	Public bool   // passed on to the file's own importers
}

// Span is a range of bytes.
type Span struct{ Start, End int }

// Has reports whether the offset lies in the span.
func (s Span) Has(at int) bool { return s.Start <= at && at < s.End }

// File is the outline of one file.
type File struct {
	Path, Text string
	Language   Language
	Decls      []Decl
	Imports    []Import
	// Broken marks data that does not parse: its Decls say nothing.
	Broken bool

	tokens   []token
	comments []Span
	tests    []Span // tests inside a source file
}

// Parse outlines text, in the language that its path suggests.
func Parse(name, text string) *File {
	f := &File{Path: name, Text: text, Language: Detect(name, text)}
	if f.Language.IsCode() {
		f.lex(dialectOf(f.Language, path.Ext(name)))
	}
	switch f.Language {
	case Go:
		f.readGo()
	case Script:
		f.readScript()
	case Python:
		f.readPython()
	case Rust:
		f.readRust()
	case Generic:
		f.readGeneric()
	case Shell:
		f.readShell()
	case Make:
		f.readMake()
	case JSON, YAML, TOML:
		f.readData()
	}
	if f.Language.IsCode() {
		f.readSurface()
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
	Prose
	Literal // a code span or example in a document, or a line of data or shell
)

// ZoneAt tells code from strings and comments in a file of code.
func (f *File) ZoneAt(at int) Zone {
	if within(f.comments, at) {
		return Comment
	}
	if f.kind(f.tokenAt(at)) == quoted {
		return String
	}
	return Code
}

// StringAt is the content of the string literal around the offset.
func (f *File) StringAt(at int) string { return f.str(f.tokenAt(at)) }

// InTest reports whether the offset lies in a test module of a source file.
func (f *File) InTest(at int) bool { return within(f.tests, at) }

// Calls lists the calls that enclose the offset, innermost first, each with
// its first argument when that is a string.
func (f *File) Calls(at int) (calls []Call) {
	for open := f.parent(f.tokenAt(at)); open >= 0; open = f.parent(open) {
		if f.text(open) == "(" {
			receiver, name := f.callee(open)
			calls = append(calls, Call{receiver, name, f.str(open + 1)})
		}
	}
	return calls
}

// Call is a call such as Receiver.Name("First", ...).
type Call struct{ Receiver, Name, First string }

// Uses counts how often the file's code needs an imported name. Strings count
// where they can hold code, and comments where they can hold types.
func (f *File) Uses(local string) (n int) {
	for at := range Occurrences(f.Text, local) {
		if f.ImportAt(at) != nil {
			continue
		}
		switch i := f.tokenAt(at); f.ZoneAt(at) {
		case Code:
			if (f.text(i-1) != "." || f.text(i-2) == ".") && (f.Language != Go || f.text(i+1) == ".") {
				n++
			}
		case String:
			if f.Language == Python && !strings.Contains(f.str(i), " ") || f.Language != Go && interpolated(f.Text[f.tokens[i].start:at]) {
				n++
			}
		default:
			if line := LineAt(f.Text, at); strings.Contains(line, "type:") || strings.Contains(line, "{") || strings.Contains(line, "[") {
				n++
			}
		}
	}
	return n
}

// interpolated reports whether the start of a string literal leaves a brace or bracket open.
func interpolated(start string) bool {
	return strings.Count(start, "{")+strings.Count(start, "[") > strings.Count(start, "}")+strings.Count(start, "]")
}

// ImportAt is the first import of the statement around the offset, or nil.
func (f *File) ImportAt(at int) *Import {
	for i := range f.Imports {
		if f.Imports[i].Span.Has(at) {
			return &f.Imports[i]
		}
	}
	return nil
}

func within(spans []Span, at int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > at })
	return i < len(spans) && spans[i].Has(at)
}

// declare records the word or string at token i, unless d has its own name.
func (f *File) declare(i int, d Decl) {
	if i < 0 || i >= len(f.tokens) {
		return
	}
	if d.Name == "" && f.kind(i) == word {
		d.Name = f.text(i)
	} else if d.Name == "" {
		d.Name = f.str(i)
	}
	if d.At = f.tokens[i].start; d.Name != "" && d.Name != "_" && !f.InTest(d.At) {
		f.Decls = append(f.Decls, d)
	}
}
