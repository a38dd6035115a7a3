// Package rust reads Rust.
package rust

import (
	"cmp"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// Language is Rust.
var Language = source.Language{
	Name: "Rust", Files: "*.rs", Form: source.Tokens, Compiled: true,
	Syntax:  source.Syntax{SlashComments: true, NestedComments: true, LongStrings: true, Lifetimes: true},
	Read:    func(f *source.File) { readItems(f, f.Top(), source.Decl{}) },
	Scope:   module,
	Locate:  locate,
	Package: dependency,
}

// readItems reads a module or, when member has an owner, the body of an impl or a trait.
func readItems(f *source.File, block source.Token, member source.Decl) {
	for t := range block.Children() {
		if !t.IsWord() || t.Prev().Is("' & < : , -> ::") {
			continue
		}
		d := member
		d.Public = d.Public || isPublic(t)
		switch {
		case t.Starts("fn", source.AnyWord) && !t.Next().Is("main"), t.Starts("const static", source.AnyWord, ":"):
			d.Kind = cmp.Or(d.Kind, source.Function)
			t.Next().Declare(d)
		case t.Starts("struct enum union type trait", source.AnyWord) && member.Owner == "":
			d.Kind = source.Type
			t.Next().Declare(d)
			readTypeBody(f, t)
		case t.Starts("macro_rules", "!"):
			t.Plus(2).Declare(source.Decl{Kind: source.Function, Public: true})
		case t.Is("impl"):
			readImpl(f, t)
		case t.Is("mod"):
			readModule(f, t)
		case t.Is("use"):
			end, _ := t.Find(";", "")
			readUse(f, t.Next(), end, source.Import{Span: t.Through(end), Public: d.Public})
		}
	}
}

// visibility is the "pub" of an item, or else its first word.
func visibility(t source.Token) source.Token {
	for t.Prev().Is("async unsafe const extern") {
		t = t.Prev()
	}
	if pub := t.Prev().Partner().Prev(); pub.Starts("pub", "(") {
		return pub
	}
	if t.Prev().Is("pub") {
		return t.Prev()
	}
	return t
}

func isPublic(t source.Token) bool { return visibility(t).Is("pub") }

// attributes is the text of those before an item, without white space.
func attributes(item source.Token) string {
	first := visibility(item)
	last := first.Prev()
	for first.Prev().Is("]") && first.Prev().Partner().Prev().Is("#") {
		first = first.Prev().Partner().Prev()
	}
	return strings.Join(strings.Fields(first.TextThrough(last)), "")
}

// attributeValue is the string given to key in attributes, or "".
func attributeValue(attributes, key string) string {
	for at := range spelling.Occurrences(attributes, key) {
		if rest, ok := strings.CutPrefix(attributes[at+len(key):], `="`); ok {
			value, _, _ := strings.Cut(rest, `"`)
			return value
		}
	}
	return ""
}

func readModule(f *source.File, keyword source.Token) {
	name, body := keyword.Next(), keyword.Plus(2)
	if body.Is(";") && !spelling.Mentions(attributes(keyword), "path") {
		f.Imports = append(f.Imports, source.Import{From: "self::" + name.Text(), At: name.Offset(), Span: keyword.Through(body)})
	}
	if !body.Is("{") {
		return
	}
	if strings.Contains(attributes(keyword), "cfg(test)") && !f.Tests.Has(keyword.Offset()) {
		f.Tests = append(f.Tests, keyword.Through(body.Partner()))
	}
	name.Declare(source.Decl{Kind: source.Type, Borrowed: true}) // only so that a file may become one
	readItems(f, body, source.Decl{})
}

func readImpl(f *source.File, keyword source.Token) {
	body, ok := keyword.Find("{", ";")
	if !ok {
		return
	}
	member := source.Decl{Kind: source.Method}
	angles := 0
	for t := keyword.Next(); t != body && !t.Is("where"); t = t.Next() {
		switch {
		case t.Is("<"):
			angles++
		case t.Is(">"):
			angles--
		case t.Is("for"):
			member.Borrowed = true // its methods are the trait's to name
		case angles == 0 && t.IsWord():
			member.Owner = t.Text()
		}
	}
	readItems(f, body, member)
}

func readTypeBody(f *source.File, keyword source.Token) {
	owner := keyword.Next().Text()
	switch body, ok := keyword.Find("{", "; ="); {
	case !ok:
	case keyword.Is("trait"):
		readItems(f, body, source.Decl{Kind: source.Method, Owner: owner, Public: true})
	case keyword.Is("enum"):
		readVariants(f, body, owner, attributes(keyword))
	default:
		readFields(f, body, owner, attributes(keyword))
	}
}

func readVariants(f *source.File, body source.Token, owner, derives string) {
	for t := range body.Children() {
		if !t.Prev().Starts("{ , ]", source.AnyWord) {
			continue
		}
		t.Declare(source.Decl{Kind: source.Field, Owner: owner, Public: true})
		name := cmp.Or(attributeValue(attributes(t), "name"), attributeValue(attributes(t), "rename"), spelling.Kebab(t.Text()))
		if spelling.HasAny(derives, "Subcommand", "Parser", "StructOpt") {
			t.Declare(source.Decl{Kind: source.Subcommand, Name: name, Public: true})
		} else if spelling.HasAny(derives, "ValueEnum", "ArgEnum", "rename_all") {
			t.Declare(source.Decl{Kind: source.Value, Name: name, Owner: owner, Public: true})
		}
		if t.Next().Is("{") {
			readFields(f, t.Next(), t.Text(), derives)
		}
	}
}

func readFields(f *source.File, body source.Token, owner, derives string) {
	holdsSettings := source.HoldsSettings(owner) || source.HoldsSettings(f.Path) || spelling.HasWord(owner+" "+f.Path, "options")
	for t := range body.Children() {
		if !t.Starts(source.AnyWord, ":") {
			continue
		}
		t.Declare(source.Decl{Kind: source.Field, Owner: owner, Public: isPublic(t)})
		if spelling.HasAny(attributes(t), "(long,", ",long,", "(long)", ",long)") {
			t.Declare(source.Decl{Kind: source.Flag, Name: spelling.Kebab(t.Text()), Public: true})
		}
		if strings.Contains(derives, "Deserialize") {
			name := cmp.Or(attributeValue(attributes(t), "rename"), t.Text())
			t.Declare(source.Decl{Kind: source.Setting, Name: name, Owner: owner, Public: true, Borrowed: !holdsSettings})
		}
	}
}
