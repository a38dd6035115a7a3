package outline

import (
	"cmp"
	"path"
	"reflect"
	"strings"
)

func (f *File) readGo() {
	embeds := map[string]bool{}
	for i := range f.children(-1) {
		if !f.first(i) {
			continue
		}
		switch keyword := f.text(i); keyword {
		case "func":
			f.goFunction(i + 1)
		case "import", "type", "var", "const":
			if f.text(i+1) != "(" {
				f.goSpec(keyword, i+1, embeds)
				continue
			}
			for j := range f.children(i + 1) {
				if f.first(j) && !f.is(j-1, "+ | & , . =") {
					f.goSpec(keyword, j, embeds)
				}
			}
		}
	}
	for i, d := range f.Decls {
		if d.Kind.TopLevel() || d.Kind.Member() {
			f.Decls[i].Public, f.Decls[i].Inherits = Capitalized(d.Name), embeds[d.Owner]
		}
	}
}

func (f *File) goFunction(i int) {
	if f.text(i) != "(" {
		if !f.is(i, "init main") {
			f.declare(i, Decl{Kind: Function})
		}
		return
	}
	receiver := f.match(i) - 1
	if f.text(receiver) == "]" {
		receiver = f.match(receiver) - 1
	}
	f.declare(f.skip(i), Decl{Kind: Method, Owner: f.text(receiver)})
}

func (f *File) goSpec(keyword string, i int, embeds map[string]bool) {
	switch keyword {
	case "import":
		f.goImport(i)
	case "type":
		f.declare(i, Decl{Kind: Type})
		for j, end := i+1, f.lineEnd(i); j < end; j = f.skip(j) {
			if f.text(j) == "{" {
				f.goMembers(j, f.text(i), embeds)
			}
		}
	default:
		kind := Variable
		if keyword == "const" {
			kind = Constant
			if f.kind(i+1) == word && f.text(i+1) != "string" && f.text(i+2) == "=" && IsName(f.str(i+3), "-.") {
				f.declare(i+3, Decl{Kind: Value, Owner: f.text(i + 1)})
			}
		}
		for f.declare(i, Decl{Kind: kind}); f.text(i+1) == ","; i += 2 {
			f.declare(i+2, Decl{Kind: kind})
		}
	}
}

func (f *File) goImport(i int) {
	imported := Import{At: f.token(i).start, From: f.str(i), Span: f.span(i, i)}
	if f.kind(i) == quoted {
		imported.Local = path.Base(imported.From)
		if strings.Trim(imported.Local, "0123456789") == "v" {
			imported.Local = path.Base(path.Dir(imported.From))
		}
	} else {
		imported.From, imported.Span = f.str(i+1), f.span(i, i+1)
		if !f.is(i, "_ .") {
			imported.Local = f.text(i)
		}
	}
	f.Imports = append(f.Imports, imported)
}

// goMembers reads the body of a struct or an interface.
func (f *File) goMembers(open int, owner string, embeds map[string]bool) {
	name := ""
	for i := range f.children(open) {
		switch starts := f.first(i) || f.is(i-1, "{ ; ,"); {
		case f.kind(i) == quoted:
			f.goTag(i, name, owner)
		case f.text(i) == "{":
			f.goMembers(i, name, embeds)
		case !starts:
		case f.kind(i) != word || f.first(i+1) || f.is(i+1, ". }") || f.kind(i+1) == quoted:
			embeds[owner] = true
		case f.text(i+1) == "(":
			f.declare(i, Decl{Kind: Method, Owner: owner})
		default:
			name = f.text(i)
			f.declare(i, Decl{Kind: Field, Owner: owner})
		}
	}
}

// goTag reads the names that a struct tag gives a field in files, flags and the environment.
func (f *File) goTag(i int, field, owner string) {
	tag := reflect.StructTag(f.str(i))
	declare := func(kind Kind, keys ...string) {
		for _, key := range keys {
			if name, _, _ := strings.Cut(tag.Get(key), ","); IsName(name, "-.") {
				f.declare(i, Decl{Kind: kind, Name: name, Owner: owner, Public: true})
			}
		}
	}
	declare(Setting, "yaml", "toml", "mapstructure", "koanf", "ini", "hcl", "option", "config")
	declare(EnvVar, "env", "envconfig")
	declare(Flag, "long", "flag")
	declare(Subcommand, "command")
	if configLike(owner) {
		declare(Setting, "json")
	}
	if _, ok := tag.Lookup("cmd"); ok {
		f.declare(i, Decl{Kind: Subcommand, Name: kebab(field), Public: true})
	} else if _, positional := tag.Lookup("arg"); tag.Get("help") != "" && !positional && tag.Get("option") == "" {
		f.declare(i, Decl{Kind: Flag, Name: kebab(cmp.Or(tag.Get("name"), field)), Public: true})
	}
}
