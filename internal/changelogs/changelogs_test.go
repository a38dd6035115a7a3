package changelogs

import (
	"strings"
	"testing"
)

func TestFindPrefersTheTopAndThenTheUsualName(t *testing.T) {
	for paths, want := range map[string]string{
		"NEWS ChangeLog.md":                 "ChangeLog.md NEWS",
		"docs/CHANGELOG.md RELEASES":        "RELEASES docs/CHANGELOG.md",
		"docs/releases.md pkg/CHANGELOG.md": "pkg/CHANGELOG.md docs/releases.md",
		"doc/changes.rst README.md":         "doc/changes.rst",
		"lib/CHANGELOG.md changes/1.x":      "",
	} {
		if got := strings.Join(Find(strings.Fields(paths), []string{".", "pkg"}), " "); got != want {
			t.Errorf("among %s: got %q, want %q", paths, got, want)
		}
	}
}
