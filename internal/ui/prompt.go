package ui

import (
	"context"
	"errors"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"devtool/internal/errs"

	"devtool/internal/words"
)

// Interactive reports whether a person can be asked something.
func (t *Terminal) Interactive() bool {
	in, ok := t.In.(*os.File)
	return ok && term.IsTerminal(int(in.Fd())) && t.Err.IsTerminal()
}

// Confirm asks a yes-or-no question; no is the default. Without a terminal it
// fails and names flag, which answers it in advance.
func (t *Terminal) Confirm(ctx context.Context, question, flag string) (bool, error) {
	answer, err := t.Ask(ctx, question+" [y/N]", flag)
	answer = strings.ToLower(answer)
	return answer == "y" || answer == "yes", err
}

// Ask reads one line. Without a terminal it fails and names flag.
func (t *Terminal) Ask(ctx context.Context, question, flag string) (string, error) {
	if !t.Interactive() {
		return "", errs.Errorf("there is no terminal to ask on").WithHint("pass %s", flag)
	}
	t.Err.Printf("%s ", words.Safe(question))
	line, err := interruptible(ctx, func() ([]byte, error) {
		buf := make([]byte, 4096) // a terminal hands over one line per read
		n, err := t.In.Read(buf)
		return buf[:n], err
	})
	if errors.Is(err, io.EOF) {
		t.Err.Printf("\n")
		err = nil
	}
	return strings.TrimSpace(string(line)), err
}

// AskHidden reads one line without showing it. The terminal must be Interactive.
func (t *Terminal) AskHidden(ctx context.Context, question string) (string, error) {
	in, ok := t.In.(*os.File)
	if !ok {
		return "", errors.New("there is no terminal to ask on")
	}
	fd := int(in.Fd())
	before, err := term.GetState(fd)
	if err != nil {
		return "", err
	}
	defer func() { _ = term.Restore(fd, before) }() // Ctrl-C would leave echo off
	t.Err.Printf("%s ", words.Safe(question))
	line, err := interruptible(ctx, func() ([]byte, error) { return term.ReadPassword(fd) })
	t.Err.Printf("\n")
	return string(line), err
}

// ReadAll reads standard input to its end, or until Ctrl-C.
func (t *Terminal) ReadAll(ctx context.Context) ([]byte, error) {
	return interruptible(ctx, func() ([]byte, error) { return io.ReadAll(t.In) })
}

// interruptible abandons a blocked read, which nothing can cancel.
func interruptible(ctx context.Context, read func() ([]byte, error)) ([]byte, error) {
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = read()
		done <- err
	}()
	select {
	case err := <-done:
		return data, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
