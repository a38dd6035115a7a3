package setup

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/glob"
)

// dependencyNames are folders that only a tool writes to, with files by the thousand.
const dependencyNames = `node_modules bower_components .venv .tox .nox .yarn .pnpm-store .gradle .terraform
	_deps CMakeFiles htmlcov .nyc_output .next .nuxt .turbo .svelte-kit .angular .parcel-cache .vscode-test`

// dependencySigns is for the names that people give their own folders too. Such a
// folder holds dependencies only if one of these paths, as seen from it, exists.
func dependencySigns(name string) []string {
	switch name {
	case "vendor":
		return strings.Fields("modules.txt autoload.php bundle ../go.mod ../composer.json ../Gemfile ../Cargo.toml ../deno.json")
	case "venv":
		return strings.Fields("bin/activate Scripts/activate conda-meta")
	case "Pods":
		return strings.Fields("Manifest.lock ../Podfile")
	}
	return nil
}

// Patterns for the names of what git ignores, in lower case.
const (
	// What tools leave everywhere, and nobody misses.
	junkNames = `__pycache__ .pytest_cache .mypy_cache .ruff_cache .eslintcache .coverage .pnp.cjs .pnp.loader.mjs
		.ds_store thumbs.db *.pyc *.o *.class *.tsbuildinfo *.egg-info *.vsix ` + staging
	// Folders that builds write to, and at times people too.
	outputNames = "dist build out target obj coverage .cache .output"
	// What people keep there: writing, patches, data, models, keys and backups.
	documentNames = `notes notes.* todo todo.* *.md *.org *.rst *.adoc *.doc *.docx *.odt *.pdf *.patch *.diff *.ipynb
		*.csv *.tsv *.xls *.xlsx *.ods *.jsonl *.parquet *.sql *.sqlite *.sqlite3 *.db *.dump
		*.pt *.pth *.ckpt *.safetensors *.h5 *.npy *.npz *.pkl .env .env.* *.env *.pem *.key *.p12 *.jks *.keystore *.tfstate *.bak`
	// The plain text that builds put at the top of their folder.
	reportNames = "*license* *licence* *checksums* sha*sums* cmakecache.txt install_manifest.txt"
)

func isNamed(file, patterns string) bool {
	name := strings.ToLower(filepath.Base(file))
	for pattern := range strings.FieldsSeq(patterns) {
		if glob.Match(pattern, name) {
			return true
		}
	}
	return false
}

// IsDependencies reports whether the folder holds downloads or a tool's cache.
func IsDependencies(dir string) bool {
	name := filepath.Base(dir)
	if slices.ContainsFunc(dependencySigns(name), func(sign string) bool { return exists(filepath.Join(dir, sign)) }) {
		return true
	}
	return slices.Contains(strings.Fields(dependencyNames), name) || IsJunk(dir) || isToolsOwn(dir)
}

// IsJunk reports whether an ignored file or folder is not even worth naming.
func IsJunk(file string) bool { return isNamed(file, junkNames) }

// IsOutput reports whether file is a folder with the customary name of a build's output.
func IsOutput(file string) bool { return isNamed(file, outputNames) && isFolder(file) }

// IsDocument reports whether a file below an output folder is of a kind that
// people keep and builds seldom make.
func IsDocument(output, file string) bool {
	if isNamed(file, documentNames) {
		return true
	}
	atTop := filepath.Dir(file) == output
	return atTop && isNamed(file, "*.txt") && !isNamed(file, reportNames)
}

// isToolsOwn recognises a cache, a Python environment or husky's folder, whatever ignores it.
func isToolsOwn(dir string) bool {
	return exists(filepath.Join(dir, "CACHEDIR.TAG")) || exists(filepath.Join(dir, "pyvenv.cfg")) ||
		strings.HasSuffix(filepath.ToSlash(dir), "/.husky/_")
}

// CollapseToolFolders replaces ignored paths that lie in a tool's own folder with that folder.
// Such folders often ignore themselves from within, and git then lists their contents.
func CollapseToolFolders(root string, ignored []string) []string {
	folded := slices.Clone(ignored)
	for i, name := range folded {
		if dir := path.Dir(strings.TrimSuffix(name, "/")); dir != "." && isToolsOwn(filepath.Join(root, dir)) {
			folded[i] = dir + "/"
		}
	}
	slices.Sort(folded)
	return slices.Compact(folded)
}
