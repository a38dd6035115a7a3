// Package python reads Python.
package python

import (
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// Language is Python.
var Language = source.Language{
	Name: "Python", Files: "*.py *.pyi *.pyx", Interpreters: "python python2 python3", Form: source.Tokens,
	Syntax:  source.Syntax{HashComments: true, TripleQuotes: true},
	Read:    read,
	Scope:   source.ModulePath,
	Locate:  locate,
	Package: dependency,
}

// block is a class or a function whose body is being read.
type block struct {
	indent  int
	name    string
	isClass bool
	bases   string
	class   string // the class that it is, or is a method of
}

func read(f *source.File) {
	blocks := []block{{indent: -1}}
	for t := range f.Top().Children() {
		if !t.StartsLine() || !t.IsWord() || t.Prev().Is(`\`) {
			continue
		}
		for blocks[len(blocks)-1].indent >= t.Indent() {
			blocks = blocks[:len(blocks)-1]
		}
		if t.Is("async") {
			t = t.Next()
		}
		switch outer := blocks[len(blocks)-1]; {
		case t.Is("import from"):
			readImport(f, t, len(blocks) == 1)
		case t.Is("class def"):
			blocks = append(blocks, readDefinition(t, outer))
		default:
			readAssignment(t, outer)
		}
	}
}

func declare(name source.Token, kind source.Kind, owner string) {
	if !strings.HasSuffix(name.Text(), "__") {
		name.Declare(source.Decl{Kind: kind, Owner: owner, Public: !strings.HasPrefix(name.Text(), "_")})
	}
}

func readDefinition(keyword source.Token, outer block) block {
	name := keyword.Next()
	inner := block{indent: keyword.Indent(), name: name.Text(), isClass: keyword.Is("class"), class: outer.class}
	list, hasList := name.Find("(", ":")
	if outer.name != "" && !outer.isClass {
		return inner // a local
	}
	if inner.isClass {
		inner.class = inner.name
		if hasList && !list.Starts("(", "object )") {
			inner.bases = list.TextThrough(list.Partner())
		}
		name.Declare(source.Decl{Kind: source.Type, Public: !strings.HasPrefix(inner.name, "_"), Inherits: inner.bases != ""})
		return inner
	}
	if outer.isClass {
		declare(name, source.Method, outer.name)
	} else {
		declare(name, source.Function, "")
	}
	callable := inner.name
	if callable == "__init__" {
		callable = outer.name
	}
	if hasList {
		readParameters(list, callable)
	}
	readCommand(keyword)
	return inner
}

func readParameters(list source.Token, callable string) {
	for t := range list.Children() {
		if t.Starts("*", "*") {
			t.Declare(source.Decl{Kind: source.Parameter, Name: source.AnyName, Owner: callable})
		}
		if !t.Prev().Starts("( ,", source.AnyWord) || t.Is("self cls") {
			continue
		}
		declare(t, source.Parameter, callable)
		if library, ok := t.Find("typer", ","); ok && library.Starts("typer", ".", "Option") {
			t.Declare(source.Decl{Kind: source.Flag, Name: spelling.Kebab(t.Text()), Public: true})
		}
	}
}

// readCommand reads a function whose decorator makes it a subcommand of its own name.
func readCommand(def source.Token) {
	for end := def.Prev(); end.Is(")"); end = end.Prev() {
		arguments := end.Partner()
		_, decorator := arguments.Callee()
		_, named := arguments.Next().Find("name", "")
		if decorator == "command" && !arguments.Next().IsString() && !named {
			def.Next().Declare(source.Decl{Kind: source.Subcommand, Name: spelling.Kebab(def.Next().Text()), Public: true})
		}
		for end = arguments.Prev(); end.IsWord() || end.Is("."); {
			end = end.Prev()
		}
		if !end.Is("@") {
			return
		}
	}
}

func readAssignment(name source.Token, outer block) {
	if outer.class != "" && name.Starts("self", ".", source.AnyWord, "= :") {
		declare(name.Plus(2), source.Field, outer.class)
	}
	if !name.Next().Is("= :") || name.Is("else try finally except") {
		return
	}
	value := name.Plus(2)
	switch {
	case outer.name == "":
		declare(name, source.Variable, "")
	case outer.isClass:
		declare(name, source.Field, outer.name)
	default:
		return
	}
	switch {
	case spelling.HasWord(outer.bases, "enum choices") && spelling.IsName(value.Content(), "-."):
		value.Declare(source.Decl{Kind: source.Value, Owner: outer.name})
	case spelling.HasWord(outer.bases, "command") && name.Starts("name", "=", source.AnyString):
		value.Declare(source.Decl{Kind: source.Subcommand, Public: true})
	case source.HoldsSettings(name.Text()):
		if value.Next().Is("(") { // wrapped, to freeze it
			value = value.Plus(2)
		}
		readDefaults(value, "")
	}
}

// readDefaults records the keys of a dictionary as settings.
func readDefaults(dictionary source.Token, parent string) {
	if !dictionary.Is("{") {
		return
	}
	for key := range dictionary.Children() {
		if spelling.IsName(key.Content(), "-.") && key.Next().Is(":") {
			key.Declare(source.Decl{Kind: source.Setting, Owner: parent, Public: true})
			readDefaults(key.Plus(2), key.Content())
		}
	}
}
