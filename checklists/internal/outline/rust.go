package outline

import (
	"cmp"
	"slices"
	"strings"
)

func (f *File) readRust() { f.rustItems(-1, "") }

// rustItems reads a module, or with an owner the body of an impl or a trait.
func (f *File) rustItems(open int, owner string) {
	for i := range f.children(open) {
		if f.kind(i) != word || f.is(i-1, "' & < : , -> ::") {
			continue
		}
		d := Decl{Owner: owner, Public: f.rustPublic(i)}
		switch f.text(i) {
		case "fn":
			if d.Kind = Function; owner != "" {
				d.Kind = Method
			}
		case "const", "static":
			if f.text(i+2) == ":" {
				if d.Kind = Constant; owner != "" {
					d.Kind = Field
				}
			}
		case "struct", "enum", "union", "type", "trait":
			d.Kind = Type
			f.rustBody(i, d.Public)
		case "macro_rules":
			f.declare(i+2, Decl{Kind: Function, Public: true})
		case "impl":
			f.rustImpl(i)
		case "mod":
			f.rustModule(i)
		case "use":
			end := max(i, f.find(i, ";", ""))
			f.rustUse(i+1, end, Import{Span: f.span(i, end), Public: d.Public})
		}
		if d.Kind != "" && f.kind(i+1) == word && f.text(i+1) != "main" && (d.Kind != Type || owner == "") {
			f.declare(i+1, d)
		}
	}
}

func (f *File) rustPublic(i int) bool {
	for f.is(i-1, "async unsafe const extern") {
		i--
	}
	return f.text(i-1) == "pub" || f.text(i-1) == ")" && f.text(f.match(i-1)-1) == "pub"
}

// rustAttributes is the text of the attributes before the item whose keyword or name is at i.
func (f *File) rustAttributes(i int) string {
	if f.text(i-1) == ")" {
		i = f.match(i - 1)
	}
	if f.text(i-1) == "pub" {
		i--
	}
	end := f.token(i).start
	for f.text(i-1) == "]" && f.text(f.match(i-1)-1) == "#" {
		i = f.match(i-1) - 1
	}
	return f.Text[f.token(i).start:end]
}

func (f *File) rustModule(i int) {
	switch {
	case f.text(i+2) == ";" && !Mentions(f.rustAttributes(i), "path"):
		f.Imports = append(f.Imports, Import{From: "self::" + f.text(i+1), At: f.token(i + 1).start, Span: f.span(i, i+2)})
	case f.text(i+2) == "{":
		if !f.InTest(f.token(i).start) && strings.Contains(f.rustAttributes(i), "cfg(test)") {
			f.tests = append(f.tests, f.span(i, f.match(i+2)))
		}
		f.rustItems(i+2, "")
	}
}

// rustImpl passes over the impl of a trait, whose methods are the trait's to name.
func (f *File) rustImpl(i int) {
	body := f.find(i, "{", "; for")
	angles, owner := 0, ""
	for j := i + 1; j < body && f.text(j) != "where"; j++ {
		switch {
		case f.text(j) == "<":
			angles++
		case f.text(j) == ">":
			angles--
		case angles == 0 && f.kind(j) == word:
			owner = f.text(j)
		}
	}
	if owner != "" {
		f.rustItems(body, owner)
	}
}

func (f *File) rustBody(i int, public bool) {
	body := f.find(i, "{", "; =")
	switch {
	case body < 0:
	case f.text(i) == "trait":
		f.rustItems(body, f.text(i+1))
	case f.text(i) == "enum":
		f.rustVariants(body, f.text(i+1), f.rustAttributes(i), public)
	default:
		f.rustFields(body, f.text(i+1), f.rustAttributes(i))
	}
}

func (f *File) rustVariants(body int, owner, derives string, public bool) {
	for i := range f.children(body) {
		if f.kind(i) != word || !f.is(i-1, "{ , ]") {
			continue
		}
		f.declare(i, Decl{Kind: Variant, Owner: owner, Public: public})
		attributes := f.rustAttributes(i)
		name := cmp.Or(rustArgument(attributes, "name"), rustArgument(attributes, "rename"), kebab(f.text(i)))
		switch {
		case Mentions(derives, "Subcommand") || Mentions(derives, "Parser") || Mentions(derives, "StructOpt"):
			f.declare(i, Decl{Kind: Subcommand, Name: name, Public: true})
		case Mentions(derives, "ValueEnum") || Mentions(derives, "ArgEnum") || Mentions(derives, "Deserialize") && Mentions(derives, "rename_all"):
			f.declare(i, Decl{Kind: Value, Name: name, Owner: owner, Public: true})
		}
		if f.text(i+1) == "{" {
			f.rustFields(i+1, f.text(i), derives)
		}
	}
}

func (f *File) rustFields(body int, owner, derives string) {
	for i := range f.children(body) {
		if f.kind(i) != word || f.text(i+1) != ":" {
			continue
		}
		f.declare(i, Decl{Kind: Field, Owner: owner, Public: f.rustPublic(i)})
		attributes := f.rustAttributes(i)
		if packed := strings.Join(strings.Fields(attributes), ""); slices.ContainsFunc([]string{"(long,", ",long,", "(long)", ",long)"}, func(bare string) bool { return strings.Contains(packed, bare) }) {
			f.declare(i, Decl{Kind: Flag, Name: kebab(f.text(i)), Public: true})
		}
		if Mentions(derives, "Deserialize") && (configLike(owner) || configLike(f.Path) || HasWord(owner, "options")) {
			name := f.text(i)
			if strings.Contains(derives, "kebab-case") {
				name = kebab(name)
			}
			f.declare(i, Decl{Kind: Setting, Name: cmp.Or(rustArgument(attributes, "rename"), name), Owner: owner, Public: true})
		}
	}
}

// rustArgument is the string given to key in attributes, or "".
func rustArgument(attributes, key string) string {
	for at := range Occurrences(attributes, key) {
		if rest, ok := strings.CutPrefix(strings.TrimLeft(attributes[at+len(key):], " ="), `"`); ok {
			value, _, _ := strings.Cut(rest, `"`)
			return value
		}
	}
	return ""
}

// rustUse reads the tree of paths between two tokens, below the path in prefix.From.
func (f *File) rustUse(from, to int, prefix Import) {
	one := prefix
	for i := from; i < to; i = f.skip(i) {
		switch {
		case f.text(i) == ",":
			one = prefix
		case f.text(i) == "{":
			f.rustUse(i+1, f.match(i), one)
		case f.text(i+1) == "::":
			one.From = strings.TrimPrefix(one.From+"::"+f.text(i), "::")
		case (f.kind(i) == word || f.text(i) == "*") && f.text(i) != "as" && f.text(i-1) != "as":
			local := i
			if f.text(i+1) == "as" {
				local = i + 2
			}
			one.At, one.Name, one.Local = f.token(i).start, f.text(i), strings.Trim(f.text(local), "*_")
			if one.Local == "self" {
				one.Name, one.Local = "", one.From[strings.LastIndexByte(one.From, ':')+1:]
			}
			if one.Public && one.Local != "" {
				f.declare(local, Decl{Kind: Export, Name: one.Local, Public: true})
			}
			f.Imports = append(f.Imports, one)
		}
	}
}
