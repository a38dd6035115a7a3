package redact

import "testing"

func TestMaskSeesThroughAScreensColoursAndEscapes(t *testing.T) {
	t.Setenv("XDG_CONFIG_HOME", t.TempDir())
	r, err := Open(t.Context(), t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	got := r.Mask("\x1b[32m" + oneToken + "\x1b[0m {\"a\": \"\\u003e" + otherToken + "\"}")
	if want := "\x1b[32m[REDACTED: github-pat]\x1b[0m {\"a\": \"\\u003e[REDACTED: github-pat]\"}"; got != want {
		t.Errorf("got %q", got)
	}
}
