package removal

import (
	"path"
	"strings"

	"devtool/checklists/internal/outline"
)

const moduleExtensions = ".ts .tsx .mts .cts .js .jsx .mjs .cjs .vue .svelte .py .pyi .rs .json .md .mdx .rst"

func withoutExtension(name string) string {
	if path.Ext(name) == path.Base(name) {
		return name
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, path.Ext(name)), ".d")
}

// modulePath is what an import names a file by: no extension, and the folder for its entry point.
func modulePath(name string) string {
	if name = withoutExtension(name); outline.OneOf(path.Base(name), "index __init__ mod") && path.Dir(name) != "." {
		return path.Dir(name)
	}
	return name
}

func moduleName(name string) string { return path.Base(modulePath(name)) }

// scope is where a file's top-level names live.
func scope(name string) string {
	if path.Ext(name) == ".go" {
		return path.Dir(name)
	}
	return modulePath(name)
}

// hasModule reports whether an import of the path finds something after the change.
func (c *change) hasModule(module string) bool {
	for extension := range strings.FieldsSeq(moduleExtensions + " .d.ts") {
		if c.exists(module + extension) {
			return true
		}
	}
	return c.exists(module)
}

// dotted is a Python module's full name: its path from the outermost package.
func (c *change) dotted(module string) string {
	top := module
	for dir := path.Dir(module); dir != "."; dir = path.Dir(dir) {
		if c.exists(dir+"/__init__.py") || c.edited[dir+"/__init__.py"] != nil {
			top = dir
		}
	}
	return strings.ReplaceAll(strings.TrimPrefix(module, path.Dir(top)+"/"), "/", ".")
}

// resolves reports whether a module, as a file writes it in an import, is the one at the given path.
func (a *analysis) resolves(d *document, from, module string) bool {
	dir := path.Dir(d.path)
	switch d.language {
	case outline.Go:
		return a.project.goPackage(from, module)
	case outline.Python:
		rest := strings.TrimLeft(from, ".")
		slashed := strings.ReplaceAll(rest, ".", "/")
		if dots := len(from) - len(rest); dots > 0 {
			return path.Join(dir, strings.Repeat("../", dots-1), slashed) == module
		}
		return slashed == module || "src/"+slashed == module ||
			from == a.dotted(module) && (strings.Contains(from, ".") || dir == path.Dir(module) || distinctive(from) || a.dirs[module])
	case outline.Rust:
		return a.resolvesRust(d.path, from, module)
	}
	if outline.OneOf(path.Ext(from), moduleExtensions) {
		from = withoutExtension(from)
	}
	if from = strings.TrimSuffix(from, "/index"); strings.HasPrefix(from, ".") {
		return path.Join(dir, from) == module
	}
	alias, rest, _ := strings.Cut(from, "/")
	return outline.OneOf(alias, "@ ~ # $lib src") && strings.HasSuffix("/"+module, "/"+rest) && !a.hasSuffix(rest, module)
}

func (a *analysis) resolvesRust(file, from, module string) bool {
	parts := strings.Split(from, "::")
	here, root := modulePath(file), path.Dir(file)
	if outline.OneOf(path.Base(here), "lib main") {
		here = root
	}
	for root != "." && !a.exists(root+"/lib.rs") && !a.exists(root+"/main.rs") {
		root = path.Dir(root)
	}
	if outline.OneOf(path.Base(module), "lib main") {
		module = path.Dir(module)
	}
	for i, part := range parts {
		switch {
		case part == "crate":
			here = root
		case i == 0 && a.project.isCalled(part) && len(parts) > 1:
			return strings.HasSuffix("/"+module, "/src/"+strings.Join(parts[1:], "/")) && !a.hasSuffix("src/"+strings.Join(parts[1:], "/"), module)
		case part == "super":
			here = path.Dir(here)
		case part != "self":
			here = path.Join(here, part)
		}
	}
	return here == module
}

// hasSuffix reports whether some file or folder besides except ends in the path, with or without an extension.
func (c *change) hasSuffix(suffix, except string) bool {
	for _, extension := range append(strings.Fields(moduleExtensions), "") {
		for _, name := range c.byBase[path.Base(suffix)+extension] {
			if strings.HasSuffix("/"+name, "/"+suffix+extension) && modulePath(name) != except {
				return true
			}
		}
	}
	return false
}

// imports reports whether an import statement takes the module itself, or something from below it.
func (a *analysis) imports(d *document, imported outline.Import, module string) bool {
	separator := map[outline.Language]string{outline.Python: ".", outline.Rust: "::"}[d.language]
	from := imported.From
	if separator != "" && imported.Name != "" {
		if !strings.HasSuffix(from, ".") && from != "" {
			from += separator
		}
		from += imported.Name
	}
	for !a.resolves(d, from, module) {
		end := strings.LastIndex(from, separator)
		if separator == "" || end <= 0 || from[end-1] == '.' {
			return false
		}
		from = from[:end]
	}
	return true
}

// subject is the name of the module that a test file is for.
func subject(test string) string {
	name := path.Base(withoutExtension(test))
	for _, suffix := range []string{".test", ".spec", "_test", "_spec", "-test", "Test", "Tests"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return strings.TrimPrefix(name, "test_")
}

// distinctive reports whether a name is unlikely to be met by chance: it has two real words or more.
func distinctive(name string) bool {
	words := outline.Words(name)
	folded := strings.Join(words, "")
	return len(words) > 1 && len(folded) >= 6 && !outline.OneOf(folded, stockNames)
}

// stockNames belong to languages and common libraries as much as to any project.
const stockNames = "tostring tojson valueof setupclass teardown teardownclass marshaljson unmarshaljson marshalyaml unmarshalyaml marshaltext " +
	"unmarshaltext servehttp roundtrip readfile writefile readdir readall mkdirall removeall tempdir tmpdir filename filepath pathname dirname basename " +
	"username hostname homedir rootdir baseurl isempty isvalid foreach hasprefix hassuffix startswith endswith indexof fromstr tostr asstr intoiter " +
	"github gitlab javascript typescript websocket postgresql mongodb graphql openapi powershell readonly builtin standalone timeout stdout stdin stderr " +
	"nodemodules contenttype useragent statuscode exitcode settimeout cleartimeout structuredclone typeerror valueerror timeouterror filenotfounderror " +
	"connectionerror permissionerror modulenotfounderror dirname filesystem commandline namespace metadata subcommand online offline"
