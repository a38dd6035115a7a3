package javascript

import (
	"path"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

const nodeModules = "assert async_hooks buffer child_process cluster console crypto dgram dns domain events fs http http2 https inspector " +
	"module net os path perf_hooks process punycode querystring readline stream string_decoder timers tls tty url util v8 vm worker_threads zlib"

// sourceAliases are what bundlers usually call the project's own folder.
const sourceAliases = "@ ~ # $lib src"

func locate(importer, from string) []string {
	if spelling.OneOf(path.Ext(from), ".js .jsx .mjs .cjs .ts .tsx") { // TypeScript imports a.ts as a.js
		from = source.WithoutExtension(from)
	}
	first, rest, _ := strings.Cut(from, "/")
	switch {
	case first == "." || first == "..":
		return []string{source.ModulePath(path.Join(path.Dir(importer), from) + ".js")}
	case spelling.OneOf(first, sourceAliases):
		return []string{source.Anywhere + rest}
	}
	return nil
}

func dependency(from string) string {
	first, rest, _ := strings.Cut(from, "/")
	if spelling.OneOf(first, sourceAliases) || spelling.OneOf(first, nodeModules) || strings.ContainsAny(first, ".:#") {
		return ""
	}
	if strings.HasPrefix(first, "@") {
		name, _, _ := strings.Cut(rest, "/")
		return first + "/" + name
	}
	return first
}

func readImports(f *source.File) {
	for t := range f.Tokens() {
		switch {
		case t.Starts("require import", "(", source.AnyString):
			readRequire(f, t)
		case t.Parent().Exists():
		case t.Is("import") && !t.Next().Is("( ."), t.Starts("export", "{ *"), t.Starts("export", "type", "{ *"):
			readStatement(f, t)
		}
	}
}

// readStatement reads an import statement, or an export of a list.
func readStatement(f *source.File, start source.Token) {
	end, _ := start.Find(source.AnyString, "; =")
	if list, ok := start.Find("{", source.AnyString); ok && !list.Skip().Is("from") {
		end = list.Partner()
	}
	statement := source.Import{From: end.Content(), Span: start.Through(end), At: end.Offset(), Public: start.Is("export")}
	if statement.From != "" {
		f.Imports = append(f.Imports, statement)
	}
	for t := start.Next(); t.Index < end.Index; t = t.Next() {
		isName := (t.IsWord() || t.Is("*")) && !t.Prev().Is("as")
		if !isName || !t.Next().Is(", } as from") {
			continue
		}
		one, local := statement, t
		if t.Next().Is("as") {
			local = t.Plus(2)
		}
		one.At = t.Offset()
		one.Local = strings.TrimPrefix(local.Text(), "*")
		if t.Parent().Exists() || one.Local == "" {
			one.Name = t.Text()
		}
		if one.Public && one.Local != "" {
			local.Declare(source.Decl{Kind: source.Export, Public: true})
		}
		if one.From != "" {
			f.Imports = append(f.Imports, one)
		}
	}
}

// readRequire reads require("x") or import("x"), and what it is assigned to.
func readRequire(f *source.File, call source.Token) {
	module, end := call.Plus(2), call.Plus(3)
	statement := source.Import{From: module.Content(), Span: call.Through(end), At: module.Offset()}
	target := call.Plus(-2)
	if call.Prev().Is("await") {
		target = target.Prev()
	}
	switch {
	case end.Next().Is(". ("):
	case target.Prev().Starts("const let var import", source.AnyWord, "="):
		statement.Local, statement.At, statement.Span = target.Text(), target.Offset(), target.Through(end)
	case target.Starts("}", "="):
		statement.Span = target.Partner().Through(end)
		for name := range target.Partner().Children() {
			if !name.Prev().Starts("{ ,", source.AnyWord) {
				continue
			}
			one := statement
			one.Name, one.Local, one.At = name.Text(), name.Text(), name.Offset()
			if name.Next().Is(":") {
				one.Local = name.Plus(2).Text()
			}
			f.Imports = append(f.Imports, one)
		}
	}
	f.Imports = append(f.Imports, statement)
}
