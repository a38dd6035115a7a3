// Package c reads C and C++.
package c

import (
	"path"

	"devtool/checklists/internal/languages/braces"
	"devtool/checklists/internal/source"
)

// Language is C, with C++ and Objective-C.
var Language = source.Language{
	Name: "C", Files: "*.c *.h *.cc *.cpp *.cxx *.hh *.hpp *.m *.mm", Form: source.Tokens, Compiled: true,
	Syntax: source.Syntax{SlashComments: true},
	Read:   read,
	Locate: func(importer, from string) []string {
		return []string{path.Join(path.Dir(importer), from), source.Anywhere + from}
	},
}

var grammar = braces.Grammar{Types: "class struct enum union", TypeFirst: true}

func read(f *source.File) {
	grammar.Read(f)
	for t := range f.Tokens() {
		operand := t.Plus(2)
		switch {
		case t.Starts("#", "define", source.AnyWord):
			// Under an #ifndef of its own, it stands in for the platform's or is an option of the build.
			operand.Declare(source.Decl{Kind: source.Variable, Public: true, Borrowed: t.Prev().Text() == operand.Text()})
		case t.Starts("#", "include", source.AnyString):
			f.Imports = append(f.Imports, source.Import{From: operand.Content(), At: operand.Offset(), Span: t.Through(operand)})
		case t.Starts("{", source.AnyString, ",", "no_argument required_argument optional_argument"): // getopt_long
			t.Next().Declare(source.Decl{Kind: source.Flag, Public: true})
		}
	}
}
