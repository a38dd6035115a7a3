// Package ruby reads Ruby.
package ruby

import (
	"path"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// Language is Ruby.
var Language = source.Language{
	Name: "Ruby", Files: "*.rb *.rake *.ru *.gemspec rakefile gemfile", Interpreters: "ruby", Form: source.Tokens,
	Syntax: source.Syntax{HashComments: true, Regexes: true},
	Read:   read,
	Locate: func(importer, from string) []string {
		return []string{path.Join(path.Dir(importer), from), source.Anywhere + "lib/" + from}
	},
}

func read(f *source.File) {
	var classes []source.Token // the names of those that are open, told by their indentation
	for t := range f.Tokens() {
		if t.Prev().Prev().Starts(", ( [ =>", ":", source.AnyWord) {
			t.Declare(source.Decl{Kind: source.Quoted}) // a symbol
		}
		if !t.StartsLine() && !t.Prev().Is("private protected") {
			continue
		}
		for len(classes) > 0 && classes[len(classes)-1].Indent() >= t.Indent() {
			classes = classes[:len(classes)-1]
		}
		member := source.Decl{Kind: source.Function, Public: true}
		if len(classes) > 0 {
			member.Kind, member.Owner = source.Method, classes[len(classes)-1].Text()
		}
		switch name := t.Next(); {
		case t.Starts("class module", source.AnyWord):
			for name.Next().Is("::") {
				name = name.Plus(2)
			}
			name.Declare(source.Decl{Kind: source.Type, Public: true, Inherits: true}) // any module may be mixed in
			classes = append(classes, name)
		case t.Is("def"):
			readMethod(name, member)
		case t.Is("attr attr_reader attr_writer attr_accessor alias alias_method define_method delegate def_delegators"):
			for end := t.NextStatement(); name.Index < end.Index; name = name.Next() {
				if name.IsWord() {
					name.Declare(member)
				}
			}
		case spelling.Capitalized(t.Text()) && name.Is("="):
			t.Declare(source.Decl{Kind: source.Variable, Public: true})
		case t.Starts("require require_relative", source.AnyString):
			f.Imports = append(f.Imports, source.Import{From: name.Content(), At: name.Offset(), Span: t.Through(name)})
		}
	}
}

func readMethod(name source.Token, member source.Decl) {
	if name.Next().Is(".") {
		name = name.Plus(2)
	}
	if !name.Is("initialize") {
		name.Declare(member)
	}
	if !name.Next().Is("(") {
		return
	}
	for t := range name.Next().Children() {
		if t.Prev().Starts("( ,", source.AnyWord, ":") {
			t.Declare(source.Decl{Kind: source.Parameter, Owner: name.Text(), Public: true})
		}
	}
}
