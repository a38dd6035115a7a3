package removal

import (
	"maps"
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/internal/git"
)

// tree is the files and folders after the change.
type tree struct {
	files  map[string]git.Entry // the id of a file that is only on disk is Missing
	paths  []string             // of files, sorted
	dirs   map[string]bool
	byStem map[string][]string // files and folders
}

func (t *tree) index() {
	t.paths = slices.Sorted(maps.Keys(t.files))
	t.dirs = map[string]bool{}
	t.byStem = map[string][]string{}
	for _, name := range t.paths {
		t.byStem[stem(name)] = append(t.byStem[stem(name)], name)
		for dir := path.Dir(name); !t.dirs[dir]; dir = path.Dir(dir) {
			t.dirs[dir] = true
			t.byStem[stem(dir)] = append(t.byStem[stem(dir)], dir)
		}
	}
}

// stem is the last element of a path up to its first dot.
func stem(name string) string {
	first, _, _ := strings.Cut(strings.TrimPrefix(path.Base(name), "."), ".")
	return first
}

func (t *tree) has(name string) bool {
	_, isFile := t.files[name]
	return isFile || t.dirs[name]
}

// find lists what a location stands for.
func (t *tree) find(location string) (found []string) {
	for _, name := range t.byStem[stem(location)] {
		if standsFor(location, name) {
			found = append(found, name)
		}
	}
	return found
}

// standsFor reports whether a location, which may lack its extension or start with source.Anywhere, means the path.
func standsFor(location, name string) bool {
	suffix, anywhere := strings.CutPrefix(location, source.Anywhere)
	return slices.ContainsFunc([]string{name, source.WithoutExtension(name), source.ModulePath(name)}, func(form string) bool {
		return form == suffix || anywhere && strings.HasSuffix(form, "/"+suffix)
	})
}
