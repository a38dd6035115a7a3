package manifest

import (
	"cmp"
	"errors"
	"path"
	"strconv"
	"strings"

	"golang.org/x/mod/modfile"
	"golang.org/x/mod/module"

	"devtool/release/internal/snapshot"
)

// Module is a Go module, whose path states only the major version.
type Module struct {
	Path string
	File string
	Line int
}

// ReadModules finds the go.mod of each of dirs that has one.
func ReadModules(files snapshot.Files, dirs []string) (modules []Module, err error) {
	for _, dir := range dirs {
		name := path.Join(dir, "go.mod")
		if !files.Has(name) {
			continue
		}
		text, err := files.Read(name)
		if err != nil {
			return nil, err
		}
		file, err := modfile.ParseLax(name, text, nil)
		if err != nil || file.Module == nil {
			return nil, unreadable(name, cmp.Or(err, errors.New("there is no module line")))
		}
		modules = append(modules, Module{file.Module.Mod.Path, name, file.Module.Syntax.Start.Line})
	}
	return modules, nil
}

// PathFor is the path that the module must have at a major version.
func (m Module) PathFor(major int) string {
	prefix, suffix, _ := module.SplitPathVersion(m.Path)
	switch {
	case strings.HasPrefix(suffix, "."): // gopkg.in
		return prefix + ".v" + strconv.Itoa(major)
	case major < 2:
		return prefix
	}
	return prefix + "/v" + strconv.Itoa(major)
}
