// Package errs gives an error its exit status and its hint. It knows no terminal.
package errs

import (
	"errors"
	"fmt"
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
