package workflow

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/release/internal/manifest"
)

// programsIn maps each program that the dependencies of dir's package bring to
// its package. Those of the workspace that it is a member of count too.
func (c *checker) programsIn(dir string) (map[string]string, error) {
	if programs, ok := c.byFolder[dir]; ok {
		return programs, nil
	}
	programs := map[string]string{}
	c.byFolder[dir] = programs
	var names, roots []string
	nearest := ""
	for _, at := range withParents(dir) {
		if !c.files.Has(path.Join(at, "package.json")) {
			continue
		}
		node, err := manifest.ReadNode(c.files, at)
		if err != nil {
			return nil, err
		}
		if nearest == "" {
			nearest = path.Join(at, "package.json")
		} else if members, err := node.Members(c.files, at); err != nil {
			return nil, err
		} else if !slices.Contains(members, nearest) {
			continue
		}
		c.Node = true
		roots = append(roots, at)
		names = slices.Concat(names, slices.Sorted(maps.Keys(node.Dependencies)), slices.Sorted(maps.Keys(node.DevDependencies)))
	}
	locked, err := c.lockedPrograms(roots)
	for _, name := range names {
		bins, ok := locked[name]
		if !ok {
			bins = usualPrograms(name)
		}
		for _, bin := range bins {
			programs[bin] = name
		}
	}
	return programs, err
}

// withParents lists dir, and then each folder above it.
func withParents(dir string) []string {
	dirs := []string{dir}
	for path.Dir(dir) != dir {
		dir = path.Dir(dir)
		dirs = append(dirs, dir)
	}
	return dirs
}

// lockedPrograms reads each package's programs from npm's lock files.
func (c *checker) lockedPrograms(dirs []string) (map[string][]string, error) {
	programs := map[string][]string{}
	for _, dir := range dirs {
		for _, name := range manifest.NodeLocks {
			name := path.Join(dir, name)
			if !c.files.Has(name) {
				continue
			}
			var lock struct {
				Packages map[string]struct{ Bin map[string]string }
			}
			text, err := c.files.Read(name)
			if err == nil {
				err = json.Unmarshal(text, &lock)
			}
			if err != nil {
				return nil, errs.Errorf("%s: %w", name, err).WithHint("repair the file, and commit it")
			}
			for key, entry := range lock.Packages {
				if _, installed, ok := strings.Cut(key, "node_modules/"); ok {
					programs[installed] = slices.AppendSeq(programs[installed], maps.Keys(entry.Bin))
				}
			}
		}
	}
	return programs, nil
}

// usualPrograms stands in where no lock file tells: most packages name their
// program after themselves, and these are the well-known ones that do not.
func usualPrograms(name string) []string {
	others := map[string]string{
		"typescript": "tsc tsserver", "@angular/cli": "ng", "@nestjs/cli": "nest", "@vue/cli-service": "vue-cli-service",
		"@playwright/test": "playwright", "@changesets/cli": "changeset", "firebase-tools": "firebase", "aws-cdk": "cdk",
		"npm-run-all": "npm-run-all run-s run-p", "npm-run-all2": "npm-run-all run-s run-p", "@vscode/test-cli": "vscode-test",
		"@sentry/cli": "sentry-cli", "@lhci/cli": "lhci", "@vercel/ncc": "ncc", "@11ty/eleventy": "eleventy", "@docusaurus/core": "docusaurus",
		"@sveltejs/kit": "svelte-kit", "@tauri-apps/cli": "tauri", "@microsoft/api-extractor": "api-extractor", "uglify-js": "uglifyjs",
	}
	scope, base, scoped := strings.Cut(name, "/")
	switch {
	case others[name] != "":
		return strings.Fields(others[name])
	case !scoped:
		return []string{name, strings.TrimSuffix(name, "-cli")}
	case base == "cli":
		return []string{strings.TrimPrefix(scope, "@")}
	case scope == "@vscode" || scope == "@biomejs":
		return []string{base}
	}
	return nil
}
