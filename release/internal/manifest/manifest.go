// Package manifest reads the versions that a project's files state: its
// manifests and lock files, and the usual constants in its code.
package manifest

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/release/internal/snapshot"
	"devtool/release/internal/version"
)

// Stated is a version as one file gives it.
type Stated struct {
	Version string
	File    string
	Line    int
}

// Package is one manifest, with what its lock files say of it.
type Package struct {
	Stated
	Name    string
	Dir     string // its folder, "." at the top
	Member  bool   // of a workspace, and with a version of its own
	Private bool   // never published
	// Guessed says that the file is one where versions are often kept, but that
	// nothing declares it to be the place.
	Guessed bool
	Numbers bool // states only the numbers; the build adds a pre-release's suffix
	Locked  []Stated
	Relock  string // the command that brings the lock file up to date
}

// readers has one entry for each ecosystem. The first to find a version names the release.
var readers = []func(files snapshot.Files, dir string) ([]Package, error){
	readNPM, readCargo, readPython, readMaven, readVersionFile, readDotNet, readConventions,
}

// Read finds the packages in dirs and in their workspaces, members last. Some have no version.
func Read(files snapshot.Files, dirs []string) ([]Package, error) {
	var roots, members []Package
	for _, dir := range dirs {
		dir = path.Clean(dir)
		for _, read := range readers {
			found, err := read(files, dir)
			if err != nil {
				return nil, err
			}
			for _, p := range found {
				p.Dir = cmp.Or(p.Dir, dir)
				if p.hasPlaceholder() {
					p.Version = ""
				}
				if p.Member {
					members = append(members, p)
				} else {
					roots = append(roots, p)
				}
			}
		}
	}
	return addReleasePlease(files, dirs, append(roots, members...))
}

// Versioned keeps the packages that state a version.
func Versioned(packages []Package) []Package {
	return slices.DeleteFunc(slices.Clone(packages), func(p Package) bool { return p.Version == "" })
}

// hasPlaceholder recognises what is left by tools that set the version while publishing.
func (p Package) hasPlaceholder() bool {
	if p.Version == "0.0.0" {
		return p.Private || p.Guessed
	}
	return strings.HasPrefix(p.Version, "0.0.0-")
}

func readVersionFile(files snapshot.Files, dir string) (found []Package, err error) {
	for _, name := range []string{"VERSION", "VERSION.txt", "version.txt"} {
		name := path.Join(dir, name)
		if !files.Has(name) {
			continue
		}
		text, err := files.Read(name)
		if err != nil {
			return nil, err
		}
		lines := strings.Split(string(text), "\n")
		at := slices.IndexFunc(lines, func(line string) bool {
			line = strings.TrimSpace(line)
			return line != "" && line[0] != '#'
		})
		if at < 0 {
			return nil, errs.Errorf("%s holds no version", name).WithHint("write one such as 1.2.3 on its first line")
		}
		found = append(found, Package{Stated: Stated{strings.TrimSpace(lines[at]), name, at + 1}})
	}
	return found, nil
}

// memberFiles finds the manifests called name in the folders that a workspace's globs select.
func memberFiles(files snapshot.Files, dir, name string, globs []string) []string {
	if len(globs) == 0 {
		return nil
	}
	patterns := make([]string, len(globs))
	for i, glob := range globs {
		rest, negated := strings.CutPrefix(glob, "!")
		patterns[i] = "/" + path.Join(dir, rest, name)
		if negated {
			patterns[i] = "!" + patterns[i]
		}
	}
	selected := git.NewPathSet(patterns)
	return slices.DeleteFunc(files.Paths(), func(file string) bool {
		return path.Base(file) != name || path.Dir(file) == dir || strings.Contains(file, "node_modules/") || !selected.Has(file)
	})
}

func unreadable(file string, err error) error {
	return errs.Errorf("%s: %w", file, err).WithHint("repair the file, and commit it")
}

// Holds reports whether the package states a version.
func (p Package) Holds(v version.Version) bool {
	return v.Is(p.Version) || p.Numbers && v.Final().Is(p.Version)
}
