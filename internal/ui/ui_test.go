package ui

import (
	"fmt"
	"strings"
	"testing"

	"devtool/internal/errs"
)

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
	if yes || errs.Hint(err) != "pass --yes" {
		t.Fatalf("got %v, %v", yes, err)
	}
}

func TestHintSurvivesWrapping(t *testing.T) {
	var stderr strings.Builder
	inner := errs.Errorf("no such thing").WithHint("make one")
	NewTerminal(nil, nil, &stderr).PrintError(errs.Errorf("loading: %w", fmt.Errorf("file: %w", inner)))
	if want := "error: loading: file: no such thing\nhint: make one\n"; stderr.String() != want {
		t.Fatalf("got %q", stderr.String())
	}
}
