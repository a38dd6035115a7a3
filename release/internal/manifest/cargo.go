package manifest

import (
	"path"

	"devtool/release/internal/snapshot"
)

type cargoManifest struct {
	Package struct {
		Name    string
		Version any // a string, or {workspace = true}
		Publish any // false, or a list of registries
	}
	Workspace workspace
}

func readCargo(files snapshot.Files, dir string) ([]Package, error) {
	name := path.Join(dir, "Cargo.toml")
	if !files.Has(name) {
		return nil, nil
	}
	var root cargoManifest
	rootFile, err := readTOML(files, name, &root)
	if err != nil {
		return nil, err
	}
	shared := rootFile.version("workspace.package")
	crate := func(m cargoManifest, file tomlFile, at string) Package {
		p := Package{
			Stated:  file.version("package"),
			Name:    m.Package.Name,
			Dir:     at,
			Member:  at != dir,
			Private: m.Package.Publish == false,
			Relock:  "cargo update --workspace",
		}
		if _, inherits := m.Package.Version.(map[string]any); inherits || p.Name == "" {
			p.Stated = shared
			p.Member = false // it has no version of its own
		}
		return p
	}
	packages := []Package{crate(root, rootFile, dir)}
	for _, name := range root.Workspace.files(files, name) {
		var member cargoManifest
		file, err := readTOML(files, name, &member)
		if err != nil {
			return nil, err
		}
		packages = append(packages, crate(member, file, path.Dir(name)))
	}
	return packages, addLocked(files, path.Join(dir, "Cargo.lock"), packages, func(source any) bool { return source == nil })
}
