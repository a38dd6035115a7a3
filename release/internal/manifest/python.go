package manifest

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"devtool/release/internal/snapshot"
)

type pyproject struct {
	Project struct {
		Name        string
		Classifiers []string
	}
	Tool struct {
		UV         struct{ Workspace workspace }
		Poetry     struct{ Name string }
		Hatch, PDM struct{ Version struct{ Path string } }
		Setuptools struct {
			Dynamic struct{ Version struct{ Attr string } }
		}
	}
}

func readPython(files snapshot.Files, dir string) ([]Package, error) {
	names := []string{path.Join(dir, "pyproject.toml")}
	if !files.Has(names[0]) {
		return nil, nil
	}
	var packages []Package
	for i := 0; i < len(names); i++ {
		var project pyproject
		file, err := readTOML(files, names[i], &project)
		if err != nil {
			return nil, err
		}
		if i == 0 {
			names = append(names, project.Tool.UV.Workspace.files(files, names[0])...)
		}
		p := Package{
			Stated:  file.version("project", "tool.poetry"),
			Name:    cmp.Or(project.Project.Name, project.Tool.Poetry.Name),
			Dir:     path.Dir(names[i]),
			Member:  i > 0,
			Private: slices.Contains(project.Project.Classifiers, "Private :: Do Not Upload"),
			Relock:  "uv lock",
		}
		if p.Version == "0.0.0" { // what plugins that take the version from git leave there
			p.Version = ""
		}
		if source := project.versionSource(files, p.Dir); p.Version == "" && source != "" {
			if p.Stated, err = find(files, source, pythonConstant); err != nil {
				return nil, err
			}
		}
		packages = append(packages, p)
	}
	return packages, addLocked(files, path.Join(dir, "uv.lock"), packages, func(source any) bool {
		table, _ := source.(map[string]any)
		return table["editable"] != nil || table["virtual"] != nil
	})
}

// versionSource is the module that a dynamic version is declared to come from, or "".
func (p pyproject) versionSource(files snapshot.Files, dir string) string {
	candidates := []string{p.Tool.Hatch.Version.Path, p.Tool.PDM.Version.Path}
	if attribute := p.Tool.Setuptools.Dynamic.Version.Attr; attribute != "" {
		module := path.Dir(strings.ReplaceAll(attribute, ".", "/"))
		for _, top := range []string{"", "src/"} {
			candidates = append(candidates, top+module+".py", top+module+"/__init__.py")
		}
	}
	for _, name := range candidates {
		if name := path.Join(dir, name); files.Has(name) {
			return name
		}
	}
	return ""
}
