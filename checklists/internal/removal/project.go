package removal

import (
	"path"
	"strings"

	"devtool/checklists/internal/languages"
	"devtool/checklists/internal/languages/golang"
	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// project is what the project calls itself, which tells its names from others'.
type project struct {
	names   map[string]bool   // of its packages and programs, folded
	modules map[string]string // folders by the name that they are imported as
}

func (a *analysis) readProject(documents []*document) {
	a.project = project{names: map[string]bool{}, modules: map[string]string{}}
	for _, d := range documents {
		if d != nil && isFrontPage(d.path) {
			a.project.add(mostLinkedRepository(d.text))
		}
		if d == nil || !languages.NamesPackage(d.path) || !d.isInForce() {
			continue
		}
		for _, decl := range d.outline().Decls {
			if decl.Kind == source.Package {
				a.project.add(golang.BaseName(decl.Name))
				a.project.modules[decl.Name] = path.Dir(d.path)
			}
		}
	}
	for _, name := range a.head.paths {
		dir, base := path.Dir(name), path.Base(name)
		atTheTop := spelling.OneOf(path.Dir(dir), ". src lib")
		switch {
		case base == "main.go" && path.Base(path.Dir(dir)) == "cmd", base == "__init__.py" && atTheTop && a.Role(name) == Source:
			a.project.add(path.Base(dir))
		case spelling.OneOf(dir, "bin exe"), dir == "." && spelling.OneOf(path.Ext(base), ".sln .slnx .sh"):
			a.project.add(base)
			a.project.add(stem(base))
		}
	}
}

func isFrontPage(name string) bool { return strings.EqualFold(source.WithoutExtension(name), "readme") }

// mostLinkedRepository is nearly always the README's own.
func mostLinkedRepository(text string) (name string) {
	links := map[string]int{}
	for _, after := range strings.Split(text, "github.com/")[1:] {
		_, rest, _ := strings.Cut(spelling.FirstName(after, "-./"), "/")
		repository := strings.TrimSuffix(spelling.FirstName(rest, "-."), ".git")
		links[repository]++
		if links[repository] > max(1, links[name]) {
			name = repository
		}
	}
	return name
}

// isInForce reports whether what the file declares holds for the project itself.
func (d *document) isInForce() bool {
	return d.role() == Source || d.role() == Wiring || d.role() == Data
}

// onlyDescribes reports whether the file gives the types of code that lies elsewhere, or was built from it.
func (d *document) onlyDescribes() bool {
	return strings.HasSuffix(d.path, ".d.ts") || strings.HasSuffix(d.path, ".pyi")
}

func (p project) add(name string) { p.names[spelling.Fold(name)] = true }

func (p project) isCalled(name string) bool { return name != "" && p.names[spelling.Fold(name)] }

// prefixes reports whether name starts with one of the project's.
func (p project) prefixes(name string) bool {
	words := spelling.Words(name)
	for n := range words {
		if p.isCalled(strings.Join(words[:n+1], "")) {
			return true
		}
	}
	return false
}

// locate lists the paths that an import in d may stand for.
func (p project) locate(d *document, from string) []string {
	var locations []string
	if d.language.Locate != nil {
		locations = d.language.Locate(d.path, from)
	}
	crate, below, _ := strings.Cut(from, "::")
	if p.isCalled(crate) && below != "" {
		locations = append(locations, source.Anywhere+"src/"+strings.ReplaceAll(below, "::", "/"))
	}
	return append(locations, p.inModule(from))
}

// inModule turns the name of one of the project's packages, and a path below it, into a path from the top. Or it gives "".
func (p project) inModule(imported string) string {
	for module := imported; module != "." && module != "/"; module = path.Dir(module) {
		if dir, ok := p.modules[module]; ok && strings.HasPrefix(imported, module) {
			return path.Join(dir, imported[len(module):])
		}
	}
	return ""
}
