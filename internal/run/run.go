// Package run starts other programs. It is the only importer of os/exec, so
// every child process is traced, cancelled and reported in the same way.
package run

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/errs"
	"devtool/internal/trace"
)

// ErrNotFound means that the program is not installed or not on PATH.
var ErrNotFound = exec.ErrNotFound

// StopGrace is how long a cancelled child may clean up before it is killed.
// It lets every command end within a second of Ctrl-C.
const StopGrace = 700 * time.Millisecond

// drainTime is how long the output of a child that has ended may take to arrive.
const drainTime = 3 * time.Second

// Cmd describes one program call. Arguments are never seen by a shell. They
// appear in --debug traces and process lists, so secrets belong on Stdin.
type Cmd struct {
	Name  string
	Args  []string
	Dir   string
	Env   []string // KEY=VALUE entries added to our own environment
	Unset []string // names removed from our own environment

	Stdin  io.Reader
	Stdout io.Writer
	Stderr io.Writer // when nil, its end is kept for the ExitError

	// Group puts the child in a process group of its own, so cancelling also
	// stops its descendants. Such a child cannot read the terminal.
	Group bool

	commandLine string // on Windows, what the program gets in place of Args as Go quotes them
}

// ExitError reports a program that ran and failed.
type ExitError struct {
	Command string // the program and its first argument
	Code    int    // -1 when a signal ended it
	Stderr  string
}

func (e *ExitError) Error() string {
	if e.Stderr != "" {
		return e.Command + ": " + e.Stderr
	}
	if e.Code < 0 {
		return e.Command + " was killed by a signal"
	}
	return fmt.Sprintf("%s exited with status %d", e.Command, e.Code)
}

// Exited reports whether err is a program's exit with the given status.
func Exited(err error, code int) bool {
	exit, ok := errors.AsType[*ExitError](err)
	return ok && exit.Code == code
}

// LookPath finds a program on PATH.
func LookPath(name string) (string, error) { return exec.LookPath(name) }

// Run runs the program to its end.
func (c Cmd) Run(ctx context.Context) error {
	cmd, stderr := c.prepare(ctx)
	return c.explain(ctx, cmd.Run(), stderr)
}

// Output runs the program and returns what it printed, also when it failed.
func (c Cmd) Output(ctx context.Context) ([]byte, error) {
	var out bytes.Buffer
	c.Stdout = &out
	err := c.Run(ctx)
	return out.Bytes(), err
}

// Detach starts the program in a session of its own and lets it outlive us.
func (c Cmd) Detach() error {
	c.Group = false
	cmd, stderr := c.prepare(context.Background())
	cmd.Stderr = c.Stderr // a pipe to us would break when we exit
	detach(cmd)
	if err := cmd.Start(); err != nil {
		return c.explain(context.Background(), err, stderr)
	}
	go func() { _ = cmd.Wait() }() // reaps it if we are still here
	return nil
}

func (c Cmd) prepare(ctx context.Context) (*exec.Cmd, *Tail) {
	trace.Printf("run: %s %q", c.Name, c.Args)
	cmd := exec.CommandContext(ctx, c.Name, c.Args...)
	cmd.Dir = c.Dir
	if len(c.Env)+len(c.Unset) > 0 {
		kept := slices.DeleteFunc(os.Environ(), func(entry string) bool {
			name, _, _ := strings.Cut(entry, "=")
			return slices.Contains(c.Unset, name)
		})
		cmd.Env = slices.Concat(kept, c.Env)
	}
	stderr := &Tail{}
	cmd.Stdin, cmd.Stdout, cmd.Stderr = c.Stdin, c.Stdout, c.Stderr
	if c.Stderr == nil {
		cmd.Stderr = stderr
	}
	cmd.WaitDelay = drainTime
	setCommandLine(cmd, c.commandLine)
	if c.Group {
		startOwnGroup(cmd)
	}
	cmd.Cancel = func() error {
		cmd.WaitDelay = StopGrace // package exec reads it only after this
		return stopPolitely(cmd, c.Group)
	}
	return cmd, stderr
}

func (c Cmd) explain(ctx context.Context, err error, stderr *Tail) error {
	// ErrWaitDelay: it succeeded, but left a daemon holding its output open.
	if err == nil || errors.Is(err, exec.ErrWaitDelay) {
		return nil
	}
	if ctx.Err() != nil {
		return fmt.Errorf("%s: %w", c.label(), ctx.Err())
	}
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return &ExitError{Command: c.label(), Code: exit.ExitCode(), Stderr: strings.TrimSpace(stderr.String())}
	}
	if errors.Is(err, exec.ErrNotFound) {
		return errs.Errorf("cannot run %s: %w", c.Name, ErrNotFound).WithHint("install %s, or add its folder to PATH", c.Name)
	}
	return fmt.Errorf("cannot run %s: %w", c.Name, err)
}

func (c Cmd) label() string {
	name := filepath.Base(c.Name)
	if len(c.Args) > 0 && !strings.HasPrefix(c.Args[0], "-") {
		return name + " " + c.Args[0]
	}
	return name
}
