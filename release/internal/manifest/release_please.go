package manifest

import (
	"maps"
	"path"
	"slices"

	"devtool/release/internal/snapshot"
)

// ReleasePlease is the file in which release-please keeps each folder's last version.
const ReleasePlease = ".release-please-manifest.json"

// addReleasePlease treats that file as a lock file of the packages that it
// lists. For one of dirs that has no manifest, it is the manifest.
func addReleasePlease(files snapshot.Files, dirs []string, packages []Package) ([]Package, error) {
	if !files.Has(ReleasePlease) {
		return packages, nil
	}
	var versions map[string]string
	file, err := readJSON(files, ReleasePlease, &versions)
	if err != nil {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(versions)) {
		dir := path.Clean(key)
		i := slices.IndexFunc(packages, func(p Package) bool { return p.Dir == dir && p.Version != "" && !p.Guessed })
		for _, stated := range file.stated(key) {
			if i >= 0 && (packages[i].Member || !packages[i].Private) {
				packages[i].Locked = append(packages[i].Locked, stated)
			} else if slices.Contains(dirs, dir) {
				packages = append(packages, Package{Stated: stated, Dir: dir})
			}
		}
	}
	return packages, nil
}

// components gives the names that release-please puts in tags, as packages without versions.
func components(files snapshot.Files) (packages []Package) {
	const name = "release-please-config.json"
	var config struct {
		Packages map[string]struct {
			Component   string
			PackageName string `json:"package-name"`
		}
	}
	if files.Has(name) {
		_, _ = readJSON(files, name, &config) // a broken one names nothing
	}
	for _, dir := range slices.Sorted(maps.Keys(config.Packages)) {
		for _, name := range []string{config.Packages[dir].Component, config.Packages[dir].PackageName} {
			packages = append(packages, Package{Name: name, Dir: path.Clean(dir)})
		}
	}
	return packages
}
