// Package golang reads Go, with go/parser.
package golang

import (
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// Language is Go. An import names a module's path first, which only the project can resolve.
var Language = source.Language{
	Name: "Go", Files: "*.go", Form: source.Tokens, Compiled: true,
	Syntax:  source.Syntax{SlashComments: true, RawBackticks: true},
	Read:    read,
	Scope:   path.Dir,
	Locate:  func(_, from string) []string { return []string{from} },
	Package: dependency,
}

// dependency cuts an import down to host/owner/name.
func dependency(from string) string {
	parts := strings.Split(from, "/")
	if !strings.Contains(parts[0], ".") {
		return ""
	}
	return path.Join(parts[:min(len(parts), 3)]...)
}

// BaseName is the last part of a module's path, without its major version.
func BaseName(module string) string {
	if strings.Trim(path.Base(module), "0123456789") == "v" {
		module = path.Dir(module)
	}
	return path.Base(module)
}

type reader struct{ *source.File }

func read(f *source.File) {
	// After a syntax error the parser still gives what it understood.
	tree, err := parser.ParseFile(token.NewFileSet(), f.Path, f.Text, parser.SkipObjectResolution)
	f.Broken = err != nil
	r := reader{f}
	for _, decl := range tree.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			r.function(decl)
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				r.spec(spec)
			}
		}
	}
}

// offset relies on the file being the first of its set, whose positions start at 1.
func (r reader) offset(position token.Pos) int { return min(int(position)-1, len(r.Text)) }

func (r reader) declare(name *ast.Ident, d source.Decl) {
	d.Public = name.IsExported()
	r.TokenAt(r.offset(name.Pos())).Declare(d)
}

func (r reader) function(decl *ast.FuncDecl) {
	if decl.Recv != nil && len(decl.Recv.List) > 0 {
		receiver := strings.TrimLeft(r.Text[r.offset(decl.Recv.List[0].Type.Pos()):], "*( ")
		r.declare(decl.Name, source.Decl{Kind: source.Method, Owner: spelling.FirstName(receiver, "")})
	} else if !spelling.OneOf(decl.Name.Name, "init main") {
		r.declare(decl.Name, source.Decl{Kind: source.Function})
	}
}

func (r reader) spec(spec ast.Spec) {
	switch spec := spec.(type) {
	case *ast.ImportSpec:
		r.importSpec(spec)
	case *ast.TypeSpec:
		fields := fieldsOf(spec.Type)
		embeds := slices.ContainsFunc(fields, func(field *ast.Field) bool { return field.Names == nil })
		r.declare(spec.Name, source.Decl{Kind: source.Type, Inherits: embeds || spec.Assign.IsValid()})
		r.members(fields, spec.Name.Name)
	case *ast.ValueSpec:
		for _, name := range spec.Names {
			r.declare(name, source.Decl{Kind: source.Variable})
		}
		if named, ok := spec.Type.(*ast.Ident); ok && named.Name != "string" && len(spec.Values) == 1 {
			if value := r.TokenAt(r.offset(spec.Values[0].Pos())); spelling.IsName(value.Content(), "-.") {
				value.Declare(source.Decl{Kind: source.Value, Owner: named.Name})
			}
		}
	}
}

func (r reader) importSpec(spec *ast.ImportSpec) {
	from, _ := strconv.Unquote(spec.Path.Value) // the parser has reported a bad one
	span := source.Span{Start: r.offset(spec.Pos()), End: r.offset(spec.End())}
	imported := source.Import{From: from, Local: BaseName(from), At: span.Start, Span: span}
	if spec.Name != nil {
		imported.Local = strings.Trim(spec.Name.Name, "_.")
	}
	r.Imports = append(r.Imports, imported)
}

func fieldsOf(expr ast.Expr) []*ast.Field {
	switch expr := expr.(type) {
	case *ast.StructType:
		return expr.Fields.List
	case *ast.InterfaceType:
		return expr.Methods.List
	}
	return nil
}

func (r reader) members(fields []*ast.Field, owner string) {
	for _, field := range fields {
		for _, name := range field.Names {
			r.declare(name, source.Decl{Kind: source.Field, Owner: owner})
			r.members(fieldsOf(field.Type), name.Name)
			if field.Tag != nil {
				readTag(r.TokenAt(r.offset(field.Tag.Pos())), name.Name, owner)
			}
		}
	}
}

// tagKeys say what a struct tag names a field as.
var tagKeys = []struct {
	kind source.Kind
	keys string
}{
	{source.Setting, "yaml toml mapstructure koanf ini hcl option config json"},
	{source.EnvVar, "env envconfig"},
	{source.Flag, "long flag"},
	{source.Subcommand, "command"},
}

func readTag(at source.Token, field, owner string) {
	tag := reflect.StructTag(at.Content())
	for _, row := range tagKeys {
		for key := range strings.FieldsSeq(row.keys) {
			name, _, _ := strings.Cut(tag.Get(key), ",")
			maybeAnAPIs := key == "json" && !source.HoldsSettings(owner)
			if spelling.IsName(name, "-.") {
				at.Declare(source.Decl{Kind: row.kind, Name: name, Owner: owner, Public: true, Borrowed: maybeAnAPIs})
			}
		}
	}
	// kong names commands and flags after their fields.
	kong := source.Decl{Kind: source.Flag, Name: spelling.Kebab(cmp.Or(tag.Get("name"), field)), Public: true}
	_, isCommand := tag.Lookup("cmd")
	_, isPositional := tag.Lookup("arg")
	if isCommand {
		kong.Kind = source.Subcommand
	}
	if isCommand || tag.Get("help") != "" && !isPositional && tag.Get("option") == "" {
		at.Declare(kong)
	}
}
