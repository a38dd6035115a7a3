package changelogs

import (
	"strings"
	"testing"
)

func TestFindPrefersTheTopAndThenTheUsualName(t *testing.T) {
	for paths, want := range map[string]string{
		"NEWS ChangeLog.md":            "ChangeLog.md",
		"docs/CHANGELOG.md RELEASES":   "RELEASES",
		"doc/changes.rst README.md":    "doc/changes.rst",
		"lib/CHANGELOG.md changes/1.x": "",
	} {
		if got := Find(strings.Fields(paths)); got != want {
			t.Errorf("among %s: got %q, want %q", paths, got, want)
		}
	}
}
