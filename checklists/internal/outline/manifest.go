package outline

import (
	"path"
	"slices"
	"strings"
)

// manifestRules say which entries of well-known manifests declare something.
// In a path, "*" is any key. The name is the last key, or else the value.
var manifestRules = []struct {
	files, path string
	kind        Kind
	value       bool
}{
	{"package.json", "contributes commands command", CommandID, true},
	{"package.json", "contributes views * id", CommandID, true},
	{"package.json", "scripts *", Task, false},
	{"package.json", "bin *", Program, false},
	{"deno.json deno.jsonc taskfile.yml taskfile.yaml", "tasks *", Task, false},
	{"composer.json", "scripts *", Task, false},
	{"action.yml action.yaml", "inputs *", Setting, false},
	{"action.yml action.yaml", "outputs *", Setting, false},
	{"cargo.toml", "features *", Setting, false},
	{"pyproject.toml", "project scripts *", Program, false},
	{"pyproject.toml", "tool poetry scripts *", Program, false},
}

func (f *File) readData() {
	base := strings.ToLower(path.Base(f.Path))
	schema := base == "package.json" || HasWord(f.Path, "schema schemas openapi swagger") || strings.Contains(f.Text, "json-schema.org")
	sample := !schema && isSampleConfig(f.Path)
	known := false
	for _, rule := range manifestRules {
		known = known || OneOf(base, rule.files)
	}
	if !schema && !sample && !known {
		return // the keys of other data are some other program's
	}
	list, err := Entries(f.Language, f.Text)
	if f.Broken = err != nil; f.Broken {
		return
	}
	for _, e := range list {
		d := manifestDecl(base, e)
		switch {
		case d.Kind != "":
		case schema:
			d = schemaDecl(e)
		case sample && !e.Item:
			// A sample only shows a setting. The code may go on reading it.
			d = Decl{Kind: Setting, Name: e.Path[len(e.Path)-1], Owner: strings.Join(e.Path[:len(e.Path)-1], "."), Borrowed: true}
		}
		if d.At, d.Public = e.At, d.Kind != Task; IsName(d.Name, ".-:") {
			f.Decls = append(f.Decls, d)
		}
	}
}

// isSampleConfig recognises the project's own settings. Those of its tools
// are hidden files, or carry the tool's name before a dot or without a break.
func isSampleConfig(name string) bool {
	base := strings.ToLower(path.Base(name))
	first, _, _ := strings.Cut(base, ".")
	hidden := strings.HasPrefix(name, ".") || strings.Contains(name, "/.")
	return HasWord(base, "example sample") || !hidden && (configLike(first) || OneOf(first, "default values") || path.Dir(name) == "config")
}

func manifestDecl(base string, e Entry) Decl {
	for _, rule := range manifestRules {
		if e.Item || !OneOf(base, rule.files) ||
			!slices.EqualFunc(strings.Fields(rule.path), e.Path, func(want, got string) bool { return want == "*" || want == got }) {
			continue
		}
		if rule.value {
			return Decl{Kind: rule.kind, Name: e.Value}
		}
		return Decl{Kind: rule.kind, Name: e.Path[len(e.Path)-1], Owner: e.Path[len(e.Path)-2]}
	}
	return Decl{}
}

// schemaDecl reads the properties and enums of a JSON Schema, wherever it is embedded.
func schemaDecl(e Entry) Decl {
	var names []string
	named := false // the last key was a name, not a keyword
	for i, key := range e.Path {
		if named = !named && i > 0 && OneOf(e.Path[i-1], "properties definitions $defs"); named {
			names = append(names, key)
		}
	}
	switch last := len(e.Path) - 1; {
	case len(names) > 0 && !named && (e.Item && e.Path[last] == "enum" || e.Path[last] == "const"):
		return Decl{Kind: Value, Name: e.Value, Owner: names[len(names)-1]}
	case named && !e.Item && e.Path[last-1] == "properties":
		return Decl{Kind: Setting, Name: e.Path[last], Owner: strings.Join(names[:len(names)-1], ".")}
	}
	return Decl{}
}
