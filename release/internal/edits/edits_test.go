package edits

import (
	"maps"
	"slices"
	"testing"
)

func patched(text string) File { return New("", false, func() (string, error) { return text, nil }) }

func TestNested(t *testing.T) {
	const fix = "@@ -1,3 +1,3 @@\n a\n-b\n+B\n c\n"
	binary := func(blob string) File { return New(blob, false, func() (string, error) { return "", nil }) }
	deleted := New("", true, nil)
	for name, c := range map[string]struct {
		a, b Set
		want bool
	}{
		"further down, as git prints it": {Set{"f": patched(fix)}, Set{"f": patched("--- a/f\n+++ b/f\n@@ -8,4 +8,4 @@ x\n z\n a\n-b\n+B\n c")}, true},
		"with a test besides":            {Set{"f": patched(fix)}, Set{"f": patched(fix), "t": patched(fix)}, true},
		"with another hunk besides":      {Set{"f": patched(fix + "@@ -9 +9 @@\n-y\n+Y\n")}, Set{"f": patched(fix)}, true},
		"each with more of its own":      {Set{"f": patched(fix), "g": deleted}, Set{"f": patched(fix), "h": patched(fix)}, false},
		"the same lines elsewhere":       {Set{"f": patched(fix)}, Set{"f": patched("@@ -1,3 +1,3 @@\n x\n-b\n+B\n y\n")}, false},
		"another fix of the same line":   {Set{"f": patched(fix)}, Set{"f": patched("@@ -1,3 +1,3 @@\n a\n-b\n+bb\n c\n")}, false},
		"one picture":                    {Set{"p": binary("1")}, Set{"p": binary("1")}, true},
		"two pictures":                   {Set{"p": binary("1")}, Set{"p": binary("2")}, false},
		"one deletion":                   {Set{"f": deleted}, Set{"f": deleted}, true},
		"a deletion and an edit":         {Set{"f": deleted}, Set{"f": patched(fix)}, false},
		"nothing":                        {Set{}, Set{"f": patched(fix)}, false},
	} {
		if got, err := Nested(c.a, c.b); err != nil || got != c.want {
			t.Errorf("%s: got %v, %v", name, got, err)
		}
		if c.want && !c.a.MayNest(slices.Collect(maps.Keys(c.b))) {
			t.Errorf("%s: ruled out by its paths", name)
		}
	}
}
