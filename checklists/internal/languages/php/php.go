// Package php reads PHP.
package php

import (
	"devtool/checklists/internal/languages/braces"
	"devtool/checklists/internal/source"
)

// Language is PHP.
var Language = source.Language{
	Name: "PHP", Files: "*.php", Form: source.Tokens, Interpreters: "php",
	Syntax: source.Syntax{SlashComments: true},
	Read:   func(f *source.File) { grammar.Read(f) },
	Locate: braces.Locate,
}

var grammar = braces.Grammar{Types: "class interface trait enum", Functions: "function", Fields: "const case $", Imports: "use"}
