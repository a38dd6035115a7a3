//go:build unix

package main

import (
	"io"
	"strings"
	"testing"

	"github.com/creack/pty"

	"devtool/internal/git/gittest"
	"devtool/internal/run"
)

func TestReleaseSignoffAsksAboutEachOpenItem(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("VERSION", "1.0.0\n")
	repo.Write(".github/release-checklist.md", "- [ ] One\n- [ ] Two\n- [ ] Three\n")
	repo.Commit("first")
	walk := func(answers string) (string, error) {
		keyboard, terminal, err := pty.Open()
		if err != nil {
			t.Fatal(err)
		}
		defer keyboard.Close()
		defer terminal.Close()
		go func() { _, _ = io.Copy(io.Discard, keyboard) }()
		if _, err := keyboard.WriteString(answers); err != nil {
			t.Fatal(err)
		}
		out, err := run.Cmd{Name: "devtool", Args: []string{"release", "signoff"}, Dir: repo.Root, Stdin: terminal, Stderr: terminal}.Output(t.Context())
		return string(out), err
	}
	if out, err := walk("y\n\nyes\n"); !run.Exited(err, 1) || !strings.Contains(out, "[ ] Two") || strings.Count(out, "[x]") != 2 {
		t.Fatalf("%v\n%s", err, out)
	}
	if out, err := walk("y\n"); err != nil || strings.Count(out, "[x]") != 3 {
		t.Fatalf("%v\n%s", err, out)
	}
}
