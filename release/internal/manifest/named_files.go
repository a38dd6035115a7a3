package manifest

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/release/internal/snapshot"
)

// afterTheWord finds `APP_VERSION "1.2.3"` and the like, but no XML declaration.
var afterTheWord = lazily(`^(?:[^<\n]|<[^?\n])*?(?i:version)\w*[^\w\n]+(?:[a-zA-Z]+[^\w\n]+)?v?(\d+\.\d(?:[\w.!+-]*\w)?)`)

// alone finds a version that has its line to itself.
var alone = lazily(`^\s*` + bare + `\s*$`)

// ReadNamed reads the files that a glob selects. expression may be "".
func ReadNamed(files snapshot.Files, glob, expression string) (found []Package, err error) {
	patterns := []pattern{afterTheWord, alone}
	if expression != "" {
		compiled, err := regexp.Compile(`(?m)` + expression)
		if err != nil {
			return nil, err
		}
		patterns = []pattern{func() *regexp.Regexp { return compiled }}
	}
	selected := git.NewPathSet([]string{"/" + path.Clean(glob)})
	for _, name := range files.Paths() {
		if name != glob && !selected.Has(name) {
			continue
		}
		var stated Stated
		for i := 0; i < len(patterns) && stated.Version == ""; i++ {
			if stated, err = find(files, name, patterns[i]); err != nil {
				return nil, err
			}
		}
		if stated.Version == "" {
			return nil, errs.Errorf("no version is found in %s", name).WithHint("give it a pattern whose group is the version")
		}
		found = append(found, Package{Stated: stated, Dir: path.Dir(name)})
	}
	if found == nil {
		return nil, errs.Errorf("no file matches %q", glob).WithHint("correct the path, which starts at the top of the repository")
	}
	return found, nil
}

// Folders lists the folders that a glob selects and that hold a file.
func Folders(files snapshot.Files, glob string) (dirs []string) {
	glob = path.Clean(glob)
	if glob == "." {
		return []string{glob}
	}
	// A pattern selects all that is below a folder too, so the last name pins the depth.
	const marker = "/\x00"
	selected := git.NewPathSet([]string{"/" + glob + marker})
	seen := map[string]bool{".": true}
	for _, name := range files.Paths() {
		for dir := path.Dir(name); !seen[dir]; dir = path.Dir(dir) {
			seen[dir] = true
			if dir == glob || selected.Has(dir+marker) && !strings.Contains(dir, "node_modules") {
				dirs = append(dirs, dir)
			}
		}
	}
	slices.Sort(dirs)
	return dirs
}
