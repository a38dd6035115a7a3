// Package pending finds the notes of changes that a release tool has yet to
// move into the changelog: changesets and news fragments.
package pending

import (
	"bytes"
	"cmp"
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"go.yaml.in/yaml/v3"

	"devtool/internal/errs"
	"devtool/release/internal/snapshot"
)

const changesetFolder = ".changeset"

// Changesets lists those that ask for a new version of one of the packages, or of any if none is named.
func Changesets(files snapshot.Files, packages []string) (waiting []string, err error) {
	consumed, err := consumedByPrereleases(files)
	if err != nil {
		return nil, err
	}
	for _, name := range files.Paths() {
		id, isMarkdown := strings.CutSuffix(path.Base(name), ".md")
		if path.Dir(name) != changesetFolder || !isMarkdown || slices.Contains(consumed, id) {
			continue
		}
		text, err := files.Read(name)
		if err != nil {
			return nil, err
		}
		released := func(bumped string) bool { return len(packages) == 0 || slices.Contains(packages, bumped) }
		if slices.ContainsFunc(bumpedBy(text), released) {
			waiting = append(waiting, name)
		}
	}
	return waiting, nil
}

// consumedByPrereleases lists the changesets that stay until the final release, though they have shipped.
func consumedByPrereleases(files snapshot.Files) ([]string, error) {
	const name = changesetFolder + "/pre.json"
	if !files.Has(name) {
		return nil, nil
	}
	var pre struct {
		Mode       string
		Changesets []string
	}
	text, err := files.Read(name)
	if err == nil {
		err = json.Unmarshal(text, &pre)
	}
	if err != nil {
		return nil, errs.Errorf("%s: %w", name, err).WithHint("repair the file, and commit it")
	}
	if pre.Mode == "exit" {
		return nil, nil
	}
	return pre.Changesets, nil
}

// bumpedBy lists the packages in a changeset's front matter. A README has none.
func bumpedBy(changeset []byte) []string {
	rest, opened := bytes.CutPrefix(bytes.TrimSpace(changeset), []byte("---"))
	frontMatter, _, _ := bytes.Cut(rest, []byte("\n---"))
	var bumps map[string]string
	if !opened || yaml.Unmarshal(frontMatter, &bumps) != nil {
		return nil
	}
	maps.DeleteFunc(bumps, func(_, bump string) bool { return bump == "none" })
	return slices.Collect(maps.Keys(bumps))
}

// Fragments lists the news fragments of the project in dir.
func Fragments(files snapshot.Files, dir string) (waiting []string) {
	folders := []string{"changelog.d", "newsfragments", ".changes/unreleased", "changelog/unreleased", "changelogs/unreleased"}
	tool := readTowncrier(files, dir)
	if tool != nil {
		folders = append(folders, cmp.Or(tool.Directory, path.Join(tool.PackageDir, tool.Package, "newsfragments")))
	}
	for i, folder := range folders {
		folders[i] = path.Join(dir, folder)
	}
	for _, name := range files.Paths() {
		if slices.Contains(folders, path.Dir(name)) && isFragment(path.Base(name)) {
			waiting = append(waiting, name)
		}
	}
	return waiting
}

// isFragment passes over the files that keep the folder, explain it, or lay out the changelog.
func isFragment(name string) bool {
	name = strings.ToLower(name)
	for _, prefix := range []string{".", "_", "readme"} {
		if strings.HasPrefix(name, prefix) {
			return false
		}
	}
	return !strings.Contains(name, "template") && !slices.Contains([]string{".j2", ".jinja", ".jinja2", ".ini", ".toml"}, path.Ext(name))
}

type towncrier struct {
	Directory  string
	Package    string
	PackageDir string `toml:"package_dir"`
}

// readTowncrier gives nil where towncrier is not set up. The version gate reports a broken pyproject.toml.
func readTowncrier(files snapshot.Files, dir string) *towncrier {
	for _, name := range []string{"towncrier.toml", "pyproject.toml"} {
		var settings struct {
			Tool struct{ Towncrier *towncrier }
		}
		text, err := files.Read(path.Join(dir, name))
		if err == nil && toml.Unmarshal(text, &settings) == nil && settings.Tool.Towncrier != nil {
			return settings.Tool.Towncrier
		}
	}
	return nil
}
