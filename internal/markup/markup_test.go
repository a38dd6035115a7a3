package markup

import "testing"

func TestAFenceIsTheWholeRunThatOpensALine(t *testing.T) {
	for line, want := range map[string]string{"```go": "```", "~~~~": "~~~~", "``x``": "", "`~`": "", "a ```": "", "": ""} {
		if got := Fence(line); got != want {
			t.Errorf("Fence(%q) = %q, want %q", line, got, want)
		}
	}
}

func TestARuleRepeatsOneAllowedCharacter(t *testing.T) {
	for line, want := range map[string]bool{"===": true, "-----": true, "==": false, "=-=": false, "=== x": false, "+++": false} {
		if got := IsRule(line, "=-"); got != want {
			t.Errorf("IsRule(%q) = %v", line, got)
		}
	}
}

func TestUnderlinesRankByFirstUse(t *testing.T) {
	var underlines Underlines
	got := [...]int{underlines.Level("---"), underlines.Level("====="), underlines.Level("------")}
	if got != [...]int{1, 2, 1} {
		t.Errorf("got the levels %v", got)
	}
}
