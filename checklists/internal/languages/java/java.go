// Package java reads Java.
package java

import (
	"devtool/checklists/internal/languages/braces"
	"devtool/checklists/internal/source"
)

// Language is Java.
var Language = source.Language{
	Name: "Java", Files: "*.java", Form: source.Tokens, Compiled: true,
	Syntax: source.Syntax{SlashComments: true, TripleQuotes: true},
	Read:   func(f *source.File) { grammar.Read(f) },
	Locate: braces.Locate,
}

var grammar = braces.Grammar{Types: "class interface enum record", Imports: "import", TypeFirst: true}
