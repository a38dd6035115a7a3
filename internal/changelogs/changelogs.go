// Package changelogs knows the names under which projects note their changes.
package changelogs

import (
	"path"
	"slices"
	"strings"
)

// convention is one name for a changelog.
type convention struct {
	// stems name the one file that describes each release, without its extension.
	stems []string
	// patterns, in gitignore's style, select wherever a change may be noted, so
	// they include the changelogs of subprojects and folders of fragments.
	patterns []string
	// words are looked for in a path before the patterns are tried, which is far cheaper.
	words string
}

// conventions is in lower case, the most usual first.
func conventions() []convention {
	return []convention{{
		stems:    []string{"changelog"},
		patterns: []string{"changelog", "changelog*.md", "changelog*.rst", "changelog*.txt", "changelog*.adoc", "changelog.d/", "changelogs/"},
		words:    "changelog changelogs",
	}, {
		stems:    []string{"changes"},
		patterns: []string{"changes", "changes.md", "changes.rst", "changes.txt", ".changes/", ".changeset/"},
		words:    "changes changeset",
	}, {
		stems:    []string{"history"},
		patterns: []string{"history.md", "history.rst", "history.txt"},
		words:    "history",
	}, {
		stems:    []string{"news"},
		patterns: []string{"news", "news.md", "news.rst", "news.txt", "newsfragments/"},
		words:    "news newsfragments",
	}, {
		stems:    []string{"release_notes", "release-notes", "releases"},
		patterns: []string{"release*notes*", "releases.md"},
		words:    "release releases releasenotes",
	}, {
		patterns: []string{"whatsnew/", "whats-new*"},
		words:    "whatsnew whats",
	}}
}

// Find picks, from a project's paths, the files that may describe the releases
// of the packages in dirs, the likeliest first. It tries the usual names in any
// letter case, in those folders and then in their docs.
func Find(paths, dirs []string) (found []string) {
	var names []string
	for _, c := range conventions() {
		for _, stem := range c.stems {
			for _, extension := range []string{".md", ".markdown", ".rst", ".adoc", ".txt", ""} {
				names = append(names, stem+extension)
			}
		}
	}
	spelled := map[string]string{}
	for _, file := range slices.Backward(paths) {
		spelled[strings.ToLower(file)] = file
	}
	for _, below := range []string{"", "docs", "doc", "docs/source", "doc/source", "docs/src", "doc/src", "docs/en", "doc/en"} {
		for _, dir := range dirs {
			for _, name := range names {
				if file, ok := spelled[strings.ToLower(path.Join(dir, below, name))]; ok {
					found = append(found, file)
				}
			}
		}
	}
	return found
}

// Patterns select, in gitignore's style and lower case, every file in which a change may be noted.
func Patterns() (patterns []string) {
	for _, c := range conventions() {
		patterns = append(patterns, c.patterns...)
	}
	return patterns
}

// Words lists, with spaces between them, the words that mark the path of such a file.
func Words() string {
	var words []string
	for _, c := range conventions() {
		words = append(words, c.words)
	}
	return strings.Join(words, " ")
}
