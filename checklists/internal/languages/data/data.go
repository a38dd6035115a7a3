// Package data reads JSON, YAML and TOML: their keys, and the settings of a schema or a sample.
package data

import (
	"path"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// The three formats.
var (
	JSON = source.Language{Name: "JSON", Files: "*.json *.jsonc *.json5", Form: source.Data, Read: read}
	YAML = source.Language{Name: "YAML", Files: "*.yml *.yaml", Form: source.Data, Read: read}
	TOML = source.Language{Name: "TOML", Files: "*.toml", Form: source.Data, Read: read}
)

// read passes over other data, whose keys are some other program's.
func read(f *source.File) {
	namedAsSchema := path.Base(f.Path) == "package.json" || spelling.HasWord(f.Path, "schema schemas openapi swagger")
	isSchema := namedAsSchema || strings.Contains(f.Text, "json-schema.org")
	if !isSchema && !isSampleOfSettings(f.Path) {
		return
	}
	for _, e := range Entries(f) {
		d := source.Decl{}
		if isSchema {
			d = schemaDecl(e)
		} else if !e.InList { // a sample only shows a setting, which the code may go on reading
			d = source.Decl{Kind: source.Setting, Name: e.Key(), Owner: strings.Join(e.Path[:len(e.Path)-1], "."), Borrowed: true}
		}
		d.At, d.Public = e.At, true
		if spelling.IsName(d.Name, ".-:") {
			f.Decls = append(f.Decls, d)
		}
	}
}

// isSampleOfSettings recognises the project's own settings. Those of its tools
// are hidden files, or carry the tool's name before a dot or without a break.
func isSampleOfSettings(name string) bool {
	base := strings.ToLower(path.Base(name))
	if spelling.HasWord(base, "example sample") {
		return true
	}
	if strings.Contains("/"+name, "/.") {
		return false
	}
	first, _, _ := strings.Cut(base, ".")
	return source.HoldsSettings(first) || spelling.OneOf(first, "default values") || path.Dir(name) == "config"
}

// schemaDecl reads the properties and enums of a JSON Schema, wherever it is embedded.
func schemaDecl(e Entry) source.Decl {
	var names []string
	endsInName := false // and not in a keyword
	for i, key := range e.Path[1:] {
		endsInName = !endsInName && spelling.OneOf(e.Path[i], "properties definitions $defs")
		if endsInName {
			names = append(names, key)
		}
	}
	switch last := len(names) - 1; {
	case last < 0:
	case !endsInName && spelling.OneOf(e.Key(), "enum const"):
		return source.Decl{Kind: source.Value, Name: e.Value, Owner: names[last]}
	case endsInName && !e.InList && e.Path[len(e.Path)-2] == "properties":
		return source.Decl{Kind: source.Setting, Name: e.Key(), Owner: strings.Join(names[:last], ".")}
	}
	return source.Decl{}
}
