package words

import (
	"slices"
	"testing"
)

func TestSafeSpellsOutWhatATerminalOrCIWouldObey(t *testing.T) {
	for text, want := range map[string]string{
		"naïve 日本語 \uFFFD":  "naïve 日本語 \uFFFD",
		"a\nb\r":            `a\nb\r`,
		"\x1b]0;title\a":    `\x1b]0;title\x07`,
		"caf\xe9":           `caf\xe9`,
		"a\u202eb\u009b":    `a\u202eb\u009b`,
		"  ::error::forged": `  \::error::forged`,
		"x ##[error]forged": `x ##\[error]forged`,
		"std::vector":       "std::vector",
	} {
		if got := Safe(text); got != want {
			t.Errorf("Safe(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestNearestSuggestsOnlyPlausibleSlips(t *testing.T) {
	names := []string{"redact", "release", "working_copy", "h"}
	for word, want := range map[string]string{"redcat": "redact", "Working-Copy": "working_copy", "working": "working_copy", "x": "", "banana": ""} {
		if got := Nearest(word, names); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", word, got, want)
		}
	}
}

func TestWrapBreaksBetweenWords(t *testing.T) {
	if got := Wrap("one two  three unbreakable x", 7); !slices.Equal(got, []string{"one two", "three", "unbreakable", "x"}) {
		t.Errorf("got %q", got)
	}
}
