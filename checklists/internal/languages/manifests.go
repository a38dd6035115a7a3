package languages

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"devtool/checklists/internal/languages/data"
	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// manifestRule says where a well-known file declares something. It has keys or a pattern.
type manifestRule struct {
	files   string // patterns for the file's name, in lower case
	kind    source.Kind
	keys    string // the path of a key in JSON, YAML or TOML. The name is that key
	value   bool   // or its value, or each member of its list
	pattern string // a regexp, whose last group is the name
}

// pythonRequirement is the name in "httpx[http2] >= 0.27".
const pythonRequirement = `([A-Za-z][\w.-]*)(?:\[[\w, -]*\])?[ \t]*(?:[<>=!~]=|[<>;#]|`

var manifestRules = []manifestRule{
	{files: "package.json composer.json", kind: source.Package, keys: "name", value: true},
	{files: "package.json", kind: source.Package, keys: "bin *"},
	{files: "package.json", kind: source.Dependency, keys: "*ependencies *"},
	{files: "package.json", kind: source.CommandID, keys: "contributes commands command", value: true},
	{files: "package.json", kind: source.CommandID, keys: "contributes views * id", value: true},
	{files: "package.json composer.json", kind: source.Task, keys: "scripts *"},
	{files: "deno.json* taskfile.y*ml", kind: source.Task, keys: "tasks *"},
	{files: "composer.json", kind: source.Dependency, keys: "require* */*"},
	{files: "go.mod", kind: source.Package, pattern: `(?m)^module (\S+)`},
	{files: "go.mod", kind: source.Dependency, pattern: `(?m)^(?:require |\t)(\S+) v\S+$`},
	{files: "cargo.toml", kind: source.Package, keys: "package name", value: true},
	{files: "cargo.toml", kind: source.Package, keys: "bin name", value: true},
	{files: "cargo.toml", kind: source.Dependency, keys: "*dependencies *"},
	{files: "cargo.toml", kind: source.Dependency, keys: "workspace dependencies *"},
	{files: "cargo.toml", kind: source.Dependency, keys: "target * *dependencies *"},
	{files: "cargo.toml", kind: source.Setting, keys: "features *"},
	{files: "pyproject.toml", kind: source.Package, keys: "project name", value: true},
	{files: "pyproject.toml", kind: source.Package, keys: "project scripts *"},
	{files: "pyproject.toml", kind: source.Package, keys: "tool poetry name", value: true},
	{files: "pyproject.toml", kind: source.Dependency, keys: "project dependencies", value: true},
	{files: "pyproject.toml", kind: source.Dependency, keys: "project optional-dependencies *", value: true},
	{files: "pyproject.toml", kind: source.Dependency, keys: "dependency-groups *", value: true},
	{files: "pyproject.toml", kind: source.Dependency, keys: "build-system requires", value: true},
	{files: "pyproject.toml", kind: source.Dependency, keys: "tool poetry *dependencies *"},
	{files: "pyproject.toml", kind: source.Dependency, keys: "tool poetry group * dependencies *"},
	{files: "setup.py setup.cfg", kind: source.Package, pattern: `(?m)^\s*name ?= ?["']?([\w.-]+)`},
	{files: "setup.py", kind: source.Dependency, pattern: `(?m)(?:^\s+|\[|, )["']` + pythonRequirement + `["'],?$)`},
	{files: "setup.cfg", kind: source.Dependency, pattern: `(?m)^[ \t]+([A-Za-z][\w.-]*) ?[<>=~]=`},
	{files: "*requirements*.txt *requirements*.in", kind: source.Dependency, pattern: `(?m)^` + pythonRequirement + `$)`},
	{files: "*.gemspec", kind: source.Package, pattern: `\.name\s*=\s*["']([\w-]+)`},
	{files: "gemfile *.gemspec", kind: source.Dependency, pattern: `(?m)(?:^\s*gem|_dependency)[ (]+["']([\w-]+)`},
	{files: "pom.xml", kind: source.Dependency, pattern: `</groupId>\s*<artifactId>([\w.-]+)<`},
	{files: "*.gradle *.gradle.kts *.versions.toml", kind: source.Dependency, pattern: `["'][\w-]+\.[\w.-]+:([\w.-]+)[:"']`},
	{files: "settings.gradle*", kind: source.Package, pattern: `rootProject\.name\s*=\s*["']([\w-]+)`},
	{files: "*.csproj *.fsproj", kind: source.Package, pattern: `<(?:PackageId|AssemblyName)>([\w.-]+)<`},
	{files: "pom.xml", kind: source.Package, pattern: `(?m)^(?:  |\t|    )<artifactId>([\w.-]+)<`},
	{files: "*.csproj *.fsproj *.props *.targets", kind: source.Dependency, pattern: `PackageReference\s+Include="([\w.-]+)"`},
	{files: "cmakelists.txt", kind: source.Package, pattern: `(?im)^project\s*\(\s*([\w-]+)`},
	{files: "cmakelists.txt *.cmake", kind: source.Dependency, pattern: `(?i)find_package\s*\(\s*([\w-]+)`},
	{files: "cmakelists.txt *.cmake", kind: source.Setting, pattern: `(?im)^\s*option\s*\(\s*(\w+)`},
	{files: "meson.build", kind: source.Package, pattern: `(?m)^project\(\s*'([\w-]+)`},
	{files: "meson.build", kind: source.Dependency, pattern: `\bdependency\(\s*'([\w-]+)`},
	{files: "meson_options.txt meson.options", kind: source.Setting, pattern: `\boption\(\s*'([\w-]+)`},
	{files: ".pre-commit-config.yaml", kind: source.Dependency, keys: "repos hooks id", value: true},
	{files: "action.y*ml", kind: source.Setting, keys: "*puts *"},
	{files: "tox.ini", kind: source.Task, pattern: `(?m)^\[testenv:([\w-]+)\]`},
	{files: "rakefile *.rake", kind: source.Task, pattern: `(?m)^\s*task[ (]+[:"']?(\w+)`},
	{files: "dockerfile* *.dockerfile", kind: source.EnvVar, pattern: `(?m)^(?:ENV|ARG) +([A-Z]\w+)`},
}

var manifestPatterns = sync.OnceValue(func() map[string]*regexp.Regexp {
	compiled := map[string]*regexp.Regexp{}
	for _, rule := range manifestRules {
		compiled[rule.pattern] = regexp.MustCompile(rule.pattern)
	}
	return compiled
})

// NamesPackage reports whether such a file says what a package of the project is called.
func NamesPackage(name string) bool {
	base := strings.ToLower(path.Base(name))
	return listHas(packageManifests(), base)
}

var packageManifests = sync.OnceValue(func() (patterns string) {
	for _, rule := range manifestRules {
		if rule.kind == source.Package && !strings.Contains(patterns, rule.files) {
			patterns += rule.files + " "
		}
	}
	return patterns
})

func readManifest(f *source.File) {
	base := strings.ToLower(path.Base(f.Path))
	if strings.HasSuffix(path.Dir(f.Path), "requirements") {
		base = "requirements-" + base
	}
	entries := sync.OnceValue(func() []data.Entry { return data.Entries(f) })
	for _, rule := range manifestRules {
		switch {
		case !listHas(rule.files, base):
		case rule.pattern == "":
			rule.readKeys(f, entries())
		default:
			for _, match := range manifestPatterns()[rule.pattern].FindAllStringSubmatchIndex(f.Text, -1) {
				start, end := match[len(match)-2], match[len(match)-1]
				f.Decls = append(f.Decls, source.Decl{Kind: rule.kind, Name: f.Text[start:end], At: start, Public: true})
			}
		}
	}
}

func (r manifestRule) readKeys(f *source.File, entries []data.Entry) {
	keys := strings.Fields(r.keys)
	for _, e := range entries {
		if !slices.EqualFunc(keys, e.Path, listHas) || e.InList && !r.value {
			continue
		}
		name := e.Key()
		if r.value {
			name = spelling.FirstName(e.Value, "@/.:-") // without a requirement's version
		}
		if name != "" {
			f.Decls = append(f.Decls, source.Decl{Kind: r.kind, Name: name, At: e.At, Public: true})
		}
	}
}
