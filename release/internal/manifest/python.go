package manifest

import (
	"path"
	"slices"

	"devtool/release/internal/snapshot"
)

type pyproject struct {
	Project struct {
		Name        string
		Classifiers []string
	}
	Tool struct {
		UV struct{ Workspace workspace }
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
			Name:    project.Project.Name,
			Member:  i > 0,
			Private: slices.Contains(project.Project.Classifiers, "Private :: Do Not Upload"),
			Relock:  "uv lock",
		}
		if p.Version != "0.0.0" { // what plugins that take the version from git leave there
			packages = append(packages, p)
		}
	}
	return packages, addLocked(files, path.Join(dir, "uv.lock"), packages, func(source any) bool {
		table, _ := source.(map[string]any)
		return table["editable"] != nil || table["virtual"] != nil
	})
}
