package removal

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/mod/modfile"

	"devtool/checklists/internal/outline"
)

// project is what the project calls itself, which tells its names from others'.
type project struct {
	names   []string          // of its packages and programs, folded
	modules map[string]string // Go module paths by folder
}

func isProjectFile(name string) bool {
	base := path.Base(name)
	return base == "go.mod" || base == "package.json" || base == "Cargo.toml" || base == "pyproject.toml"
}

func (p *project) read(d *document) {
	if path.Base(d.path) == "go.mod" {
		module := modfile.ModulePath([]byte(d.text))
		if p.modules == nil {
			p.modules = map[string]string{}
		}
		p.modules[path.Dir(d.path)] = module
		if strings.Trim(path.Base(module), "0123456789") == "v" {
			module = path.Dir(module)
		}
		p.add(path.Base(module))
		return
	}
	entries, _ := outline.Entries(d.language, d.text) // a manifest that does not parse names nothing
	for _, e := range entries {
		switch parent := strings.Join(e.Path[:len(e.Path)-1], "."); {
		case e.Path[len(e.Path)-1] == "name" && (parent == "" || outline.OneOf(parent, "package bin project tool.poetry")):
			p.add(path.Base(e.Value))
		case outline.OneOf(parent, "bin project.scripts tool.poetry.scripts") && !outline.OneOf(e.Path[len(e.Path)-1], "path test doc"):
			p.add(e.Path[len(e.Path)-1])
		}
	}
}

// readLayout adds the programs under cmd/ and the Python packages at the top.
func (p *project) readLayout(c *change) {
	for _, name := range c.byBase["main.go"] {
		if path.Base(path.Dir(path.Dir(name))) == "cmd" {
			p.add(path.Base(path.Dir(name)))
		}
	}
	for _, name := range c.byBase["__init__.py"] {
		if outline.OneOf(path.Dir(path.Dir(name)), ". src lib") && c.Role(name) == Source {
			p.add(path.Base(path.Dir(name)))
		}
	}
}

func (p *project) add(name string) {
	if name = outline.Fold(name); name != "" {
		p.names = append(p.names, name)
	}
}

func (p *project) isCalled(name string) bool { return slices.Contains(p.names, outline.Fold(name)) }

// prefixes reports whether name starts with one of the project's.
func (p *project) prefixes(name string) bool {
	words := outline.Words(name)
	for n := range words {
		if p.isCalled(strings.Join(words[:n+1], "")) {
			return true
		}
	}
	return false
}

// goPackage reports whether an import path stands for a folder of this repository.
func (p *project) goPackage(imported, dir string) bool {
	for root, module := range p.modules {
		if rest, ok := strings.CutPrefix(imported+"/", module+"/"); ok && path.Join(root, rest) == dir {
			return true
		}
	}
	repository, ok := strings.CutSuffix(imported, "/"+dir) // without a go.mod: host/owner/name
	return p.modules == nil && ok && strings.Count(repository, "/") == 2
}
