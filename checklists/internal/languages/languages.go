// Package languages tells a file's language and outlines it. Each language is a folder here.
package languages

import (
	"path"
	"strings"
	"sync"

	"devtool/checklists/internal/languages/c"
	"devtool/checklists/internal/languages/csharp"
	"devtool/checklists/internal/languages/data"
	"devtool/checklists/internal/languages/golang"
	"devtool/checklists/internal/languages/java"
	"devtool/checklists/internal/languages/javascript"
	"devtool/checklists/internal/languages/kotlin"
	"devtool/checklists/internal/languages/makefile"
	"devtool/checklists/internal/languages/php"
	"devtool/checklists/internal/languages/prose"
	"devtool/checklists/internal/languages/python"
	"devtool/checklists/internal/languages/ruby"
	"devtool/checklists/internal/languages/rust"
	"devtool/checklists/internal/languages/shell"
	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

var all = []*source.Language{
	&golang.Language, &javascript.Language, &python.Language, &rust.Language, &java.Language, &kotlin.Language,
	&csharp.Language, &c.Language, &php.Language, &ruby.Language, &shell.Language, &makefile.Language,
	&data.JSON, &data.YAML, &data.TOML, &prose.Markdown, &prose.RST, &prose.Plain,

	// For these only the general rule finds names.
	{Name: "other code", Form: source.Tokens, Syntax: source.Syntax{SlashComments: true, TripleQuotes: true},
		Files: "*.swift *.dart *.zig *.proto *.scala *.groovy *.fs"},
	{Name: "other scripts", Form: source.Tokens, Syntax: source.Syntax{HashComments: true, TripleQuotes: true},
		Files: "*.ex *.exs *.pl *.pm *.r *.jl *.nim *.cr *.lua *.hs *.elm"},
	{Name: "other shells", Form: source.Script, Files: "*.zsh *.fish *.ps1 *.psm1 *.bat *.cmd *.nu *.elv *.vim cmakelists.txt *.cmake"},
}

var unknown = source.Language{Name: "other"}

var byFileName = sync.OnceValue(func() map[string]*source.Language {
	index := map[string]*source.Language{}
	for _, language := range all {
		for pattern := range strings.FieldsSeq(language.Files) {
			index[pattern] = language
		}
	}
	return index
})

// Detect tells a file's language from its name, or else from its first line.
func Detect(name, text string) *source.Language {
	base := strings.ToLower(path.Base(name))
	if spelling.OneOf(path.Ext(base), ".example .sample .dist .in .tmpl") {
		base = source.WithoutExtension(base)
	}
	if spelling.HasAny(base, "requirements", "manifest.txt") && path.Ext(base) == ".txt" {
		return &unknown // lists, and no prose
	}
	for _, pattern := range []string{base, "*" + path.Ext(base)} {
		if language := byFileName()[pattern]; language != nil {
			return language
		}
	}
	if !strings.HasPrefix(text, "#!") {
		return &unknown
	}
	for _, language := range all {
		if spelling.HasWord(source.LineAt(text, 0), language.Interpreters) {
			return language
		}
	}
	return &unknown
}

// Parse outlines text: what its language declares, and then what libraries, manifests and the general rule do.
func Parse(name, text string) *source.File {
	f := source.Read(name, text, Detect(name, text))
	readManifest(f)
	if f.Language.IsCode() {
		readLibraryCalls(f)
		readGeneralNames(f)
	}
	return f
}

// readGeneralNames backs the readers: a name that a line quotes or assigns may be the project's own.
func readGeneralNames(f *source.File) {
	declared := map[int]bool{}
	for _, d := range f.Decls {
		declared[f.TokenAt(d.At).Index] = true
	}
	for t := range f.Tokens() {
		switch {
		case declared[t.Index]:
		case spelling.IsName(t.Content(), "-.:") && !f.InImport(t.Offset()):
			t.Declare(source.Decl{Kind: source.Quoted})
		case t.IsWord() && isAssigned(t):
			isLocal := t.Prev().Is("const let var") && t.Parent().Exists()
			t.Declare(source.Decl{Kind: source.Assigned, Borrowed: isLocal})
		}
	}
}

func isAssigned(t source.Token) bool {
	if t.Prev().Is("class def defp defmodule enum fn func function macro message protocol struct sub trait const let var val") {
		return true
	}
	startsEntry := t.StartsLine() && !t.Parent().Is("(") || t.Prev().Is("{ . @") // an argument's name is the callee's
	return startsEntry && t.Next().Is(": = :=")
}
