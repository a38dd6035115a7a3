package setup

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// Names, of files that git ignores, that tools make and can make again.
const (
	dependencyNames = "node_modules bower_components vendor .venv venv .tox .nox .yarn .pnpm-store .gradle .terraform Pods"
	outputNames     = `dist build out target obj coverage htmlcov .coverage .nyc_output .cache .next .nuxt .output .turbo
		.svelte-kit .angular .parcel-cache .vscode-test __pycache__ .pytest_cache .mypy_cache .ruff_cache .eslintcache
		.pnp.cjs .pnp.loader.mjs .DS_Store Thumbs.db *.pyc *.o *.class *.tsbuildinfo *.egg-info *.vsix ` + staging
)

// isDependencies reports whether dir holds downloads or a tool's cache, by the thousand.
func isDependencies(dir string) bool {
	return slices.Contains(strings.Fields(dependencyNames), filepath.Base(dir)) || isToolsOwn(dir)
}

// isToolsOwn recognises a cache, a Python environment or husky's folder, whatever ignores it.
func isToolsOwn(dir string) bool {
	return exists(filepath.Join(dir, "CACHEDIR.TAG")) || exists(filepath.Join(dir, "pyvenv.cfg")) ||
		strings.HasSuffix(filepath.ToSlash(dir), "/.husky/_")
}

// Fold replaces ignored paths that lie in a tool's own folder with that folder.
// Such folders often ignore themselves from within, and git then lists their contents.
func Fold(root string, ignored []string) []string {
	folded := slices.Clone(ignored)
	for i, name := range folded {
		if dir := path.Dir(strings.TrimSuffix(name, "/")); dir != "." && isToolsOwn(filepath.Join(root, dir)) {
			folded[i] = dir + "/"
		}
	}
	slices.Sort(folded)
	return slices.Compact(folded)
}

// IsGenerated reports whether an ignored file or folder is a tool's, not a person's.
func IsGenerated(file string) bool {
	if isFolder(file) && isDependencies(file) {
		return true
	}
	return slices.ContainsFunc(strings.Fields(outputNames), func(pattern string) bool {
		matched, _ := filepath.Match(pattern, filepath.Base(file))
		return matched
	})
}
