// Package tmux is the only code that knows tmux. It addresses panes by id
// alone, because tmux matches names by prefix and guesses when it finds none,
// and it acts on a pane only behind a check that the server makes in the same step.
package tmux

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"devtool/internal/errs"
	"devtool/internal/run"
	"devtool/internal/words"
)

// ErrNoServer means that nothing listens on the socket. Any other failure says
// nothing about which panes exist.
var ErrNoServer = errors.New("no tmux server is running")

// callTimeout ends the wait for a server that is stopped or stuck.
const callTimeout = 15 * time.Second

// Server is one tmux server, running or not.
type Server struct {
	Socket string // absolute
}

// NewServer finds the server on socket: a path, or a name as `tmux -L` takes.
// For "" it is the one that tmux would pick.
func NewServer(socket string) Server {
	if socket == "" {
		socket, _, _ = strings.Cut(os.Getenv("TMUX"), ",")
	}
	isName := filepath.Base(socket) == socket && !isSocket(socket)
	if isName || socket == "" {
		socket = filepath.Join(socketDir(), cmp.Or(socket, "default"))
	}
	if abs, err := filepath.Abs(socket); err == nil {
		socket = abs
	}
	// One spelling for each server, since locks and records are keyed by it.
	if dir, err := filepath.EvalSymlinks(filepath.Dir(socket)); err == nil {
		socket = filepath.Join(dir, filepath.Base(socket))
	}
	return Server{Socket: socket}
}

func isSocket(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&fs.ModeSocket != 0
}

// socketDir is where tmux keeps named sockets. It ignores a TMUX_TMPDIR that does not exist.
func socketDir() string {
	parent := "/tmp"
	for _, dir := range []string{parent, os.Getenv("TMUX_TMPDIR")} {
		if resolved, err := filepath.EvalSymlinks(dir); err == nil && dir != "" {
			parent = resolved
		}
	}
	return filepath.Join(parent, "tmux-"+strconv.Itoa(os.Getuid()))
}

// Enclosing is the pane that this process runs in, going by $TMUX and $TMUX_PANE.
func Enclosing() (Ref, bool) {
	fields := strings.Split(os.Getenv("TMUX"), ",") // the socket, the server's pid and the session
	id := os.Getenv("TMUX_PANE")
	if len(fields) != 3 || !IsPaneID(id) {
		return Ref{}, false
	}
	pid, err := strconv.Atoi(fields[1])
	return Ref{Socket: NewServer(fields[0]).Socket, ID: id, ServerPID: pid}, err == nil
}

// maxArguments is safely below the 16 KB that a client can pass to the server.
const maxArguments = 12 << 10

// run runs commands in one client call, with input on its standard input.
func (s Server) run(ctx context.Context, input []byte, commands ...command) (string, error) {
	args := arguments(commands)
	if input == nil && len(strings.Join(args, " ")) > maxArguments {
		input = []byte(script(commands) + "\n")
		args = []string{"source-file", "-"}
		if commands[0][0] == "new-session" {
			args = append([]string{"start-server", ";"}, args...)
		}
	}
	// Without -u, a C locale turns all but ASCII in the output into "_".
	cmd := run.Cmd{Name: "tmux", Args: append([]string{"-u", "-S", s.Socket}, args...)}
	if input != nil {
		cmd.Stdin = bytes.NewReader(input)
	}
	limited, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	out, err := cmd.Output(limited)
	if limited.Err() != nil && ctx.Err() == nil {
		return "", errs.Errorf("the tmux server on %s does not answer", s.Socket).WithHint("check whether it is stopped")
	}
	return string(out), s.explain(err)
}

func (s Server) explain(err error) error {
	exit, ok := errors.AsType[*run.ExitError](err)
	if !ok {
		return err
	}
	_, statErr := os.Stat(s.Socket)
	noSocket := strings.HasPrefix(exit.Stderr, "error connecting") && errors.Is(statErr, fs.ErrNotExist)
	if noSocket || strings.HasPrefix(exit.Stderr, "no server running") {
		return s.noServerError()
	}
	return errs.Errorf("%w", err).WithHint("check that `tmux -S %s list-panes -a` works", run.Quote(s.Socket))
}

func (s Server) noServerError() error {
	return errs.Errorf("%w on %s", ErrNoServer, s.Socket).WithHint("start tmux, or name another server with --socket")
}

// failedWith reports whether err is tmux failing with a message that starts with prefix.
func failedWith(err error, prefix string) bool {
	exit, ok := errors.AsType[*run.ExitError](err)
	return ok && strings.HasPrefix(exit.Stderr, prefix)
}

// serverLeaving reports whether the call met a server on its way out.
func serverLeaving(err error) bool {
	return failedWith(err, "server exited") || failedWith(err, "lost server")
}

// A server that is leaving takes some milliseconds to be gone.
const (
	queryAttempts = 5
	queryPause    = 20 * time.Millisecond
)

// query is run for commands that type nothing. When they meet a server that is
// leaving they are repeated, to find none or start the next.
func (s Server) query(ctx context.Context, commands ...command) (out string, err error) {
	for range queryAttempts {
		out, err = s.run(ctx, nil, commands...)
		if !serverLeaving(err) {
			break
		}
		time.Sleep(queryPause)
	}
	return out, err
}

func unexpected(out string) error {
	const shown = 200 // it may be a whole screen
	return fmt.Errorf("tmux printed something unexpected: %q", words.Truncate(out, shown))
}
