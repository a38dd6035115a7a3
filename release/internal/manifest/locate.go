package manifest

import (
	"path"
	"slices"
	"strings"

	"devtool/release/internal/snapshot"
)

// Locate finds the folders of the packages that a tag may mean by a name: one,
// if all is well. known are the packages that were read already.
func Locate(files snapshot.Files, known []Package, name string) []string {
	if dirs := closest(append(components(files), known...), name); dirs != nil {
		return dirs
	}
	var all []Package
	for _, dir := range PackageFolders(files) {
		all = append(all, Package{Dir: dir})
		for _, read := range []func(snapshot.Files, string) ([]Package, error){readNPM, readCargo, readPython, readMaven} {
			if found, _ := read(files, dir); len(found) > 0 { // another package's broken manifest is not our trouble
				all = append(all, Package{Name: found[0].Name, Dir: dir})
			}
		}
	}
	if dirs := closest(all, name); dirs != nil {
		return dirs
	}
	if slices.ContainsFunc(files.Paths(), func(file string) bool { return path.Dir(file) == name && path.Base(file) == "go.mod" }) {
		return []string{name}
	}
	return nil
}

// closest tries the ways of naming a package, the most exact first.
func closest(packages []Package, name string) (dirs []string) {
	for way := range len(Package{}.Names()) {
		for _, p := range packages {
			if SameName(p.Names()[way], name) && !slices.Contains(dirs, p.Dir) {
				dirs = append(dirs, p.Dir)
			}
		}
		if dirs != nil {
			return dirs
		}
	}
	return nil
}

// Names are what a tag may call the package, the most exact first.
func (p Package) Names() []string {
	return []string{p.Name, p.Dir, path.Base(p.Name), path.Base(p.Dir)}
}

// SameName overlooks letter case, an npm scope's "@", and the choice of separator.
func SameName(a, b string) bool {
	plain := func(name string) string {
		return strings.Map(func(r rune) rune {
			if r == '_' || r == '/' {
				return '-'
			}
			return r
		}, strings.TrimPrefix(name, "@"))
	}
	return a != "" && a != "." && strings.EqualFold(plain(a), plain(b))
}

// PackageFolders lists the folders below the top that have a manifest, but for tests and examples.
func PackageFolders(files snapshot.Files) (dirs []string) {
	for _, name := range ownFiles(files, ".") {
		if isManifest(path.Base(name)) && strings.Contains(name, "/") {
			dirs = append(dirs, path.Dir(name))
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

func isManifest(name string) bool {
	switch name {
	case "package.json", "Cargo.toml", "pyproject.toml", "setup.py", "go.mod", "pom.xml", "build.gradle", "build.gradle.kts",
		"mix.exs", "pubspec.yaml", "Chart.yaml", "composer.json", "deno.json", "VERSION", "version.txt":
		return true
	}
	return slices.Contains([]string{".gemspec", ".csproj", ".fsproj", ".cabal"}, path.Ext(name))
}

// NamesIn lists what tags may call the package in dir, and no other of the packages.
func NamesIn(packages []Package, dir string) (names []string) {
	for _, p := range packages {
		if p.Dir != dir {
			continue
		}
		for _, name := range p.Names() {
			if slices.Equal(closest(packages, name), []string{dir}) {
				names = append(names, name)
			}
		}
	}
	return names
}

// Alone gives the package in dir as a project of its own, with what its workspace knows of it.
func Alone(files snapshot.Files, workspace []Package, dir string) ([]Package, error) {
	read, err := Read(files, []string{dir})
	var packages []Package
	for _, p := range Versioned(slices.Concat(workspace, read)) {
		known := slices.ContainsFunc(packages, func(other Package) bool { return other.Stated == p.Stated })
		if p.Dir == dir && !known {
			p.Member, p.Private = false, false
			packages = append(packages, p)
		}
	}
	return packages, err
}
