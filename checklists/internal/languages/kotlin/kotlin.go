// Package kotlin reads Kotlin.
package kotlin

import (
	"devtool/checklists/internal/languages/braces"
	"devtool/checklists/internal/source"
)

// Language is Kotlin.
var Language = source.Language{
	Name: "Kotlin", Files: "*.kt *.kts", Form: source.Tokens, Compiled: true,
	Syntax: source.Syntax{SlashComments: true, NestedComments: true, TripleQuotes: true, RawBackticks: true},
	Read:   func(f *source.File) { grammar.Read(f) },
	Locate: braces.Locate,
}

var grammar = braces.Grammar{Types: "class interface object typealias", Functions: "fun", Fields: "val var", Imports: "import"}
