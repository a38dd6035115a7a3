package pane

import (
	"errors"
	"fmt"

	"devtool/internal/errs"
	"devtool/internal/run"
)

// Reason is why a target was not found, or refused. Test for one with errors.Is.
type Reason string

// Nothing reached the pane, except with ErrUnconfirmed.
const (
	ErrUnknown      Reason = "unknown target"
	ErrAmbiguous    Reason = "ambiguous target"
	ErrStale        Reason = "the pane is gone, or its id was reused"
	ErrExists       Reason = "the worker is running"
	ErrDialog       Reason = "a menu is showing"
	ErrDraft        Reason = "the input line holds unsent text"
	ErrNoDialog     Reason = "the dialog is not showing"
	ErrOtherProgram Reason = "the pane runs another program"
	ErrInputOff     Reason = "the pane's input is off"
	ErrTimeout      Reason = "timed out"
	// ErrUnconfirmed means that some or all of the input may have arrived. Do not send it again.
	ErrUnconfirmed Reason = "sent, but not confirmed"
)

func (r Reason) Error() string { return string(r) }

// Code is the reason as JSON gives it.
func (r Reason) Code() string {
	return map[Reason]string{
		ErrUnknown: "unknown", ErrAmbiguous: "ambiguous", ErrStale: "gone", ErrExists: "exists", ErrDialog: "dialog", ErrNoDialog: "no_dialog",
		ErrDraft: "draft", ErrOtherProgram: "other_program", ErrInputOff: "input_off", ErrTimeout: "timeout", ErrUnconfirmed: "unconfirmed",
	}[r]
}

// refusal is a Reason in words about one target.
type refusal struct {
	reason Reason
	text   string
}

func (r refusal) Error() string { return r.text }
func (r refusal) Unwrap() error { return r.reason }

func refuse(reason Reason, format string, args ...any) *errs.Error {
	return errs.Refusef("%w", refusal{reason, fmt.Sprintf(format, args...)})
}

// IsRefusal reports whether err has a Reason. Its message and hint are then whole sentences.
func IsRefusal(err error) bool {
	_, ok := errors.AsType[Reason](err)
	return ok
}

// command writes a command for a hint, as the user calls us.
func (c *Client) command(verb string, args ...string) string {
	line := c.CalledAs + " " + verb
	for _, arg := range args {
		if len(arg) > 1 && arg[0] == '%' {
			line += " %" + run.Quote(arg[1:])
		} else {
			line += " " + run.Quote(arg)
		}
	}
	return "'" + line + "'"
}

func timedOut(format string, args ...any) *errs.Error {
	err := refuse(ErrTimeout, format, args...)
	err.Code = errs.ExitFailed
	return err
}
