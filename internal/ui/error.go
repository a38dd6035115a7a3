// Package ui owns what a person sees and answers: errors with hints, colour,
// tables, progress and prompts.
package ui

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// Exit statuses shared by every command.
const (
	ExitRefused = 1 // findings, a failed gate, or a target that refused
	ExitFailed  = 2 // bad usage, bad configuration, or the work could not be done
)

// Error says what failed and what to do next.
type Error struct {
	Err  error
	Hint string
	Code int
}

// Errorf makes an error with status ExitFailed. It wraps like fmt.Errorf.
func Errorf(format string, args ...any) *Error {
	return &Error{Err: fmt.Errorf(format, args...), Code: ExitFailed}
}

// Refusef makes an error with status ExitRefused.
func Refusef(format string, args ...any) *Error {
	return &Error{Err: fmt.Errorf(format, args...), Code: ExitRefused}
}

// WithHint sets the next step to offer.
func (e *Error) WithHint(format string, args ...any) *Error {
	e.Hint = fmt.Sprintf(format, args...)
	return e
}

func (e *Error) Error() string { return e.Err.Error() }
func (e *Error) Unwrap() error { return e.Err }

// Exit ends the command with a status and no message, when it has already
// said all there is to say.
type Exit int

func (e Exit) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// Hint returns the outermost hint in err's chain, or "".
func Hint(err error) string {
	for {
		e, ok := errors.AsType[*Error](err)
		if !ok {
			return ""
		}
		if e.Hint != "" {
			return e.Hint
		}
		err = e.Err
	}
}

// systemHint serves the failures that any write can meet. It goes by their
// words, since git's reach us as text.
func systemHint(err error) string {
	line, _, _ := strings.Cut(strings.ToLower(err.Error()), "\n")
	switch {
	case strings.Contains(line, "no space left"), strings.Contains(line, "quota exceeded"), strings.Contains(line, "failed to write new"):
		return "the disk may be full; free some space and run this again"
	case strings.HasSuffix(line, "permission denied"), strings.Contains(line, "insufficient permission"), strings.Contains(line, "read-only file system"):
		return "check the owner and permissions of that path, and run this again"
	}
	return ""
}

// PrintError writes the "error:" and "hint:" lines.
func (t *Terminal) PrintError(err error) {
	t.labelled(Red, "error", err.Error())
	if hint := cmp.Or(Hint(err), systemHint(err)); hint != "" {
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
		lines[i] = Safe(line)
	}
	t.Err.Printf("%s %s\n", t.Err.Paint(style, label+":"), strings.Join(lines, "\n  "))
}
