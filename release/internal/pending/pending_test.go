package pending

import (
	"fmt"
	"testing"

	"devtool/release/internal/snapshot/snapshottest"
)

func TestWhichChangesetsWait(t *testing.T) {
	files := snapshottest.Map{
		".changeset/README.md":  "# Changesets",
		".changeset/empty.md":   "---\n---\n",
		".changeset/ours.md":    "---\n'@acme/a': minor\n---\nText",
		".changeset/theirs.md":  "---\nb: patch\n'@acme/a': none\n---\nText",
		".changeset/shipped.md": "---\n'@acme/a': major\n---\nText",
		".changeset/pre.json":   `{"mode": "pre", "changesets": ["shipped"]}`,
	}
	for want, packages := range map[string][]string{"[.changeset/ours.md]": {"@acme/a"}, "[.changeset/ours.md .changeset/theirs.md]": nil} {
		if got, err := Changesets(files, packages); err != nil || fmt.Sprint(got) != want {
			t.Errorf("for %v: got %v, %v", packages, got, err)
		}
	}
}

func TestWhichFilesAreFragments(t *testing.T) {
	files := snapshottest.Map{
		"pyproject.toml": "[tool.towncrier]\ndirectory = 'news/'", "news/12.bugfix.rst": "x", "news/.gitignore": "x", "news/_template.rst": "x",
		"changelog.d/README.md": "x", "changelog.d/fix.md": "x", "changelog/1.0/issue-1": "x", "pkg/changelog.d/other.md": "x",
	}
	if got := fmt.Sprint(Fragments(files, ".")); got != "[changelog.d/fix.md news/12.bugfix.rst]" {
		t.Errorf("got %s", got)
	}
}
