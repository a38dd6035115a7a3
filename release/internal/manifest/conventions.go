package manifest

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"devtool/internal/glob"
	"devtool/release/internal/snapshot"
	"devtool/release/internal/version"
)

// convention is a place where an ecosystem tends to keep its version, in code
// that would have to be run to be sure.
type convention struct {
	name  string
	files string // globs from the package's folder, with spaces between them
	line  pattern
}

// pattern is a regular expression whose groups, joined by dots, are a version.
type pattern func() *regexp.Regexp

func lazily(expression string) pattern {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)` + expression) })
}

const (
	bare   = `v?(\d+\.\d[\w.!+-]*)`
	quoted = `["']` + bare + `["']`
)

var pythonConstant = lazily(`^(?:\w+ *= *)?(?:__version__|VERSION|version)\b[^=\n]*= *(?:\w+ *= *)?` + quoted)

var goConstant = lazily(`^\s*(?:const |var )?\s*(?:[aA]pp)?(?i:version)(?: +string)? *= *` + quoted)

var conventions = sync.OnceValue(func() []convention {
	return []convention{
		{"Python module", "{,src/,lib/}*/{__init__,__about__,__version__,_version,version}.py", pythonConstant},
		{"setup.py", "setup.py", lazily(`\b(?i:version|__version__) *= *` + quoted)},
		{"setup.cfg", "setup.cfg", lazily(`^version *= *` + bare)},
		{"gemspec", "*.gemspec", lazily(`^[^#\n]*\.version *= *` + quoted)},
		{"Ruby constant", "lib/{,*/,*/*/}version.rb lib/*.rb", lazily(`^[^#\n]*\b(?:VERSION|RELEASE) *= *` + quoted)},
		{"Go constant", "*.go cmd/*/main.go {*,*/*,*/*/*}/version.go", goConstant},
		{"Gradle properties", "gradle.properties", lazily(`^(?:version|VERSION_NAME|VERSION|projectVersion) *[=:] *` + bare)},
		{"Gradle script", "build.gradle{,.kts}", lazily(`^\s*(?:project\.)?version *=? *` + quoted)},
		{"sbt", "{version,build}.sbt", lazily(`\bversion(?: in ThisBuild)? *:= *` + quoted)},
		{"Mix", "mix.exs", lazily(`(?:@version|\bversion:) +` + quoted)},
		{"Dart or Helm", "{pubspec,Chart}.yaml", lazily(`^version: *["']?` + bare)},
		{"JSON manifest", "{composer,deno,jsr,lerna}.json", lazily(`^[{\s]{0,4}"version" *: *` + quoted)},
		{"CMake", "CMakeLists.txt", lazily(`(?i)^\s*project\s*\([^)]*?\bVERSION\s+"?` + bare)},
		{"Meson", "meson.build", lazily(`^project\s*\([^)]*?\bversion *: *` + quoted)},
		{"Cabal or R", "*.cabal DESCRIPTION", lazily(`^[vV]ersion: *` + bare)},
	}
})

func readConventions(files snapshot.Files, dir string) (found []Package, err error) {
	own := ownFiles(files, dir)
	for _, c := range conventions() {
		globs := expandBraces(strings.Fields(c.files))
		for _, name := range own {
			if !glob.MatchAny(globs, name) || strings.HasSuffix(name, "_test.go") || inOtherModule(files, dir, name) {
				continue
			}
			stated, err := find(files, path.Join(dir, name), c.line)
			if err != nil {
				return nil, err
			}
			if _, ok := version.Parse(stated.Version); ok {
				found = append(found, Package{Stated: stated, Guessed: true})
			}
		}
	}
	return found, nil
}

// inOtherModule reports whether a file below dir belongs to a Go module with releases of its own.
func inOtherModule(files snapshot.Files, dir, name string) bool {
	for below := path.Dir(name); below != "."; below = path.Dir(below) {
		if files.Has(path.Join(dir, below, "go.mod")) {
			return true
		}
	}
	return false
}

// expandBraces turns "a{b,c}" into "ab" and "ac".
func expandBraces(globs []string) (expanded []string) {
	for _, g := range globs {
		before, rest, found := strings.Cut(g, "{")
		if !found {
			expanded = append(expanded, g)
			continue
		}
		choices, after, _ := strings.Cut(rest, "}")
		for choice := range strings.SplitSeq(choices, ",") {
			expanded = append(expanded, expandBraces([]string{before + choice + after})...)
		}
	}
	return expanded
}

// ownFiles lists, from dir, the files below it that are no test, example or copy of another project.
func ownFiles(files snapshot.Files, dir string) (names []string) {
	for _, name := range files.Paths() {
		if dir != "." {
			rest, inside := strings.CutPrefix(name, dir+"/")
			if !inside {
				continue
			}
			name = rest
		}
		if !Incidental(name) {
			names = append(names, name)
		}
	}
	return names
}

// Incidental reports whether a file lies in a folder of tests, examples or other people's code.
func Incidental(file string) bool {
	return slices.ContainsFunc(strings.Split(path.Dir(file), "/"), func(folder string) bool {
		switch strings.Trim(strings.ToLower(folder), "_") {
		case "test", "tests", "testing", "testdata", "fixtures", "spec", "benchmarks", "example", "examples", "sample", "samples",
			"playground", "template", "templates", "doc", "docs", "vendor", "third_party", "node_modules":
			return true
		}
		return false
	})
}

// find gives the first version that a pattern finds in a file, or none.
func find(files snapshot.Files, name string, p pattern) (Stated, error) {
	text, err := files.Read(name)
	if err != nil {
		return Stated{}, err
	}
	return findIn(name, text, p()), nil
}

func findIn(name string, text []byte, expression *regexp.Regexp) Stated {
	match := expression.FindSubmatchIndex(text)
	if match == nil {
		return Stated{File: name}
	}
	if len(match) > 2 { // without a group, the whole match is the version
		match = match[2:]
	}
	var parts []string
	start := 0
	for bounds := range slices.Chunk(match, 2) {
		if bounds[0] < 0 {
			continue
		}
		if parts == nil {
			start = bounds[0]
		}
		parts = append(parts, string(text[bounds[0]:bounds[1]]))
	}
	return Stated{strings.Join(parts, "."), name, 1 + bytes.Count(text[:start], []byte("\n"))}
}
