package setup

import (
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

// IsDependencies reports whether dir holds downloads or a tool's cache, by the thousand.
func IsDependencies(dir string) bool {
	return slices.Contains(strings.Fields(dependencyNames), filepath.Base(dir)) ||
		exists(filepath.Join(dir, "CACHEDIR.TAG")) || exists(filepath.Join(dir, "pyvenv.cfg"))
}

// IsGenerated reports whether the ignored file or folder at path is a tool's, not a person's.
func IsGenerated(path string) bool {
	name, parent := filepath.Base(path), filepath.Base(filepath.Dir(path))
	if parent == ".husky" && name == "_" || isFolder(path) && IsDependencies(path) {
		return true
	}
	return slices.ContainsFunc(strings.Fields(outputNames), func(pattern string) bool {
		matched, _ := filepath.Match(pattern, name)
		return matched
	})
}
