// Package ui owns what a person sees and answers: messages, colour,
// tables, progress and prompts.
package ui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"devtool/internal/errs"

	"devtool/internal/words"
)

// systemHint serves the failures that any write can meet. It goes by their
// words, since git's reach us as text.
func systemHint(err error) string {
	line, _, _ := strings.Cut(strings.ToLower(err.Error()), "\n")
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(line, phrase) })
	}
	switch {
	case says("no space left", "quota exceeded", "failed to write new"):
		return "the disk may be full; free some space and run this again"
	case strings.HasSuffix(line, "permission denied"), says("insufficient permission", "read-only file system"):
		return "check the owner and permissions of that path, and run this again"
	}
	return ""
}

// PrintError writes the "error:" and "hint:" lines.
func (t *Terminal) PrintError(err error) {
	t.labelled(Red, "error", err.Error())
	if hint := cmp.Or(errs.Hint(err), systemHint(err)); hint != "" {
		t.Hintf("%s", hint)
	}
}

// Warnf writes a "warning:" line to stderr.
func (t *Terminal) Warnf(format string, args ...any) {
	t.labelled(Yellow, "warning", fmt.Sprintf(format, args...))
}

// Hintf writes a "hint:" line to stderr.
func (t *Terminal) Hintf(format string, args ...any) {
	t.labelled(Cyan, "hint", fmt.Sprintf(format, args...))
}

// labelled indents further lines, so that none can pass for a message of
// ours, and Safe keeps them from passing for a CI workflow command.
func (t *Terminal) labelled(style Style, label, message string) {
	lines := strings.Split(message, "\n")
	for i, line := range lines {
		lines[i] = words.Safe(line)
	}
	t.Err.Printf("%s %s\n", t.Err.Paint(style, label+":"), strings.Join(lines, "\n  "))
}
