package ui

import (
	"fmt"
	"strings"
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

func TestHintSurvivesWrapping(t *testing.T) {
	var stderr strings.Builder
	inner := Errorf("no such thing").WithHint("make one")
	NewTerminal(nil, nil, &stderr).PrintError(Errorf("loading: %w", fmt.Errorf("file: %w", inner)))
	if want := "error: loading: file: no such thing\nhint: make one\n"; stderr.String() != want {
		t.Fatalf("got %q", stderr.String())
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

func TestTableAlignsWideLetters(t *testing.T) {
	var out strings.Builder
	NewStream(&out).Table([][]string{{"NAME", "STATE"}, {"日本語", "on"}, {"a\nb", ""}})
	if want := "NAME    STATE\n日本語  on\na\\nb\n"; out.String() != want {
		t.Fatalf("got %q", out.String())
	}
}

func TestPromptWithoutATerminalNamesTheFlag(t *testing.T) {
	var out strings.Builder
	yes, err := NewTerminal(strings.NewReader("y\n"), &out, &out).Confirm(t.Context(), "Go on?", "--yes")
	if yes || Hint(err) != "pass --yes" {
		t.Fatalf("got %v, %v", yes, err)
	}
}
