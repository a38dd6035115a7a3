// Package manifest reads what set-up and launch need from a package.json.
package manifest

import (
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"devtool/internal/errs"
	"devtool/internal/textfile"
)

// Package is a package.json. Fields whose type varies in the wild stay raw.
type Package struct {
	Scripts        map[string]json.RawMessage `json:"scripts"`
	PackageManager string                     `json:"packageManager"`
	Workspaces     json.RawMessage            `json:"workspaces"`
	Engines        json.RawMessage            `json:"engines"`
	Main           json.RawMessage            `json:"main"`
	Browser        json.RawMessage            `json:"browser"`

	dir string
}

// Read reads the package.json in dir. A missing one is empty.
func Read(dir string) (Package, error) {
	pkg := Package{dir: dir}
	path := filepath.Join(dir, "package.json")
	text, _, err := textfile.Read(path)
	if errors.Is(err, fs.ErrNotExist) {
		return pkg, nil
	}
	if err == nil {
		err = json.Unmarshal(text, &pkg)
	}
	if err != nil {
		return Package{dir: dir}, errs.Errorf("cannot read %s: %w", path, err).WithHint("repair it, or pass --no-install --no-build")
	}
	return pkg, nil
}

// Script gives the first of names that is a script, or "".
func (p Package) Script(names ...string) string {
	for _, name := range names {
		if text(p.Scripts[name]) != "" {
			return name
		}
	}
	return ""
}

// IsExtension reports whether the package is a VS Code extension.
func (p Package) IsExtension() bool {
	var engines struct {
		VSCode string `json:"vscode"`
	}
	return json.Unmarshal(p.Engines, &engines) == nil && engines.VSCode != ""
}

// MissingEntry gives the entry point if it has not been built, and else "".
// A theme or a snippet pack has none to build.
func (p Package) MissingEntry() string {
	entry := cmp.Or(text(p.Main), text(p.Browser))
	for _, suffix := range []string{"", ".js", "/index.js"} {
		if info, err := os.Stat(filepath.Join(p.dir, entry+suffix)); err == nil && !info.IsDir() {
			return ""
		}
	}
	return entry
}

// text is a JSON string's value, and "" for anything else.
func text(raw json.RawMessage) (value string) {
	_ = json.Unmarshal(raw, &value)
	return value
}
