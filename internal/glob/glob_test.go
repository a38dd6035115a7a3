package glob

import "testing"

func TestNamesMatchAsInAShellAndTextByStarsAlone(t *testing.T) {
	for _, c := range []struct {
		pattern, name  string
		asName, asText bool
	}{
		{"main", "main", true, true},
		{"main", "mainline", false, false},
		{"*", "team/fix", true, true},
		{"release/*", "release/1.2", true, true},
		{"release/*", "release/1.2/fix", false, true},
		{"deploy*", "deploy / staging (eu)", false, true},
		{"v?", "v1", true, false},
		{"v[0-9]", "v1", true, false},
		{"* [linux]", "test [linux]", false, true},
		{"odd[", "odd[", true, true},
		{`a\*`, `a\b`, false, true},
	} {
		if got := Match(c.pattern, c.name); got != c.asName {
			t.Errorf("Match(%q, %q) = %v", c.pattern, c.name, got)
		}
		if got := MatchText(c.pattern, c.name); got != c.asText {
			t.Errorf("MatchText(%q, %q) = %v", c.pattern, c.name, got)
		}
	}
}
