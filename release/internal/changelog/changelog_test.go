package changelog

import (
	"strings"
	"testing"

	"devtool/release/internal/version"
)

func verdict(text string) string {
	v, _ := version.Parse("1.2.3")
	switch entry, found := Parse(text).Entry(v); {
	case !found:
		return "missing"
	case entry.Unreleased:
		return "unreleased"
	case entry.Empty:
		return "empty"
	}
	return "fine"
}

func TestEveryHeadingStyle(t *testing.T) {
	for _, style := range []string{
		"## [V] - 2026-01-02", "## vV", "# V (2026-01-02)", "##V", "### [V](https://example.com/compare/v0.0.1...vV) (2026-01-02)",
		"## Version V", "## app V", "## @acme/app@V", "## 2026-01-02, Version V (Current)", "## 02.01.2026 - V", "## **V**",
		"V\n=====", "V / 2026-01-02\n--------------", "Version V\n~~~~~~~~~~~~~", "=====\nV\n=====", "== V", "<h2>V</h2>",
		"V", "vV (2026-01-02)", "**V** - 2026-01-02", "Version V:", "app (V) unstable; urgency=low",
	} {
		heading := func(v string) string { return strings.ReplaceAll(style, "V", v) }
		if strings.Contains(style, "Version") {
			heading = func(v string) string { return strings.Replace(style, "Version V", "Version "+v, 1) }
		}
		older := "\n\n" + heading("1.2.2") + "\n\n- Older.\n"
		for want, text := range map[string]string{
			"fine":    heading("1.2.3") + "\n\n- A fix." + older,
			"empty":   heading("1.2.3") + older,
			"missing": heading("1.2.30") + "\n\n- Mentions 1.2.3." + older,
		} {
			if got := verdict("Changelog\n\n" + text); got != want {
				t.Errorf("%s, want %s:\n%s", got, want, text)
			}
		}
	}
}

func TestEntries(t *testing.T) {
	for text, want := range map[string]string{
		"## [1.2.3] - Unreleased\n- x":                                         "unreleased",
		"## 1.2.3 (TBD)\n- x":                                                  "unreleased",
		"Version 1.2.3\n-------------\n\nUnreleased\n\n- x":                    "unreleased",
		"app (1.2.3) UNRELEASED; urgency=low\n\n  * x":                         "unreleased",
		"## Unreleased\n- y\n## 1.2.3\n- Fixed an unreleased lock":             "fine",
		"## 1.2.3\n### Added\n\n### Fixed\n-\n<!-- say\nwhat -->\n[1.2.3]: u":  "empty",
		"## 1.2.3\n### Upgrade to Node 22.1.0\n- x":                            "fine",
		"### 1.2.3\n### Bug Fixes\n* x":                                        "fine",
		"## 1.2.3\n1.2.2 (yanked) broke the build.":                            "fine",
		"## 1.2.3\n\n---\n\n## 1.2.2\n- x\n\n---":                              "empty",
		"## [Unreleased](https://example.com/compare/v1.2.3...HEAD)\n- x":      "missing",
		"## [2.0.0/1.2.3] 2026-01-02\n- x":                                     "fine",
		"## 1.2.3 (PENDING)\n- x":                                              "unreleased",
		"## 1.2.3\n### Pending deprecations\n- x":                              "fine",
		"## 1.2.3-rc.1\n- x":                                                   "missing",
		"## 11.2.3\n- x":                                                       "missing",
		"## 1.3.0\n### Upgrading from 1.2.3\n- x":                              "missing",
		"```\n## 1.2.3\n- x\n```\n<!--\n## 1.2.3\n- x\n-->":                    "missing",
		"## 1.2.4 (mends 1.2.3)\n- x":                                          "missing",
		"## Unreleased\n1.2.3 will be the next version.\nIt has many changes.": "missing",
	} {
		if got := verdict(text); got != want {
			t.Errorf("%s, want %s:\n%s", got, want, text)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("# Log\n<!-- x -->\n1.2.3\n=====\n~~~\n- a\n")
	f.Fuzz(func(t *testing.T, text string) {
		v, _ := version.Parse("1.2.3")
		if entry, found := Parse(text).Entry(v); found && (entry.Line < 1 || entry.Line > 1+strings.Count(text, "\n")) {
			t.Fatalf("the entry is at line %d", entry.Line)
		}
	})
}
