// Package csharp reads C#.
package csharp

import (
	"devtool/checklists/internal/languages/braces"
	"devtool/checklists/internal/source"
)

// Language is C#.
var Language = source.Language{
	Name: "C#", Files: "*.cs", Form: source.Tokens, Compiled: true,
	Syntax: source.Syntax{SlashComments: true, TripleQuotes: true},
	Read:   func(f *source.File) { grammar.Read(f) },
}

var grammar = braces.Grammar{Types: "class interface enum struct record", TypeFirst: true}
