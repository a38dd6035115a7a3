// Package tmuxtest runs real tmux servers on private sockets for tests and benchmarks.
package tmuxtest

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"devtool/internal/run"
)

// patience is how long a condition may take on a loaded machine.
const patience = 30 * time.Second

// T is the part of testing.TB that a testscript can supply too.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// Server is a private tmux server. It starts with its first session, and is
// killed when the test ends.
type Server struct {
	Socket string
	Dir    string // a scratch folder: TMUX_TMPDIR, and the HOME of what Run starts
	t      T
}

// New reserves a socket.
func New(t T) *Server {
	t.Helper()
	dir, err := os.MkdirTemp("/tmp", "tmuxtest") // short: a socket's path holds about 100 bytes
	if err == nil {
		dir, err = filepath.EvalSymlinks(dir)
	}
	s := &Server{Dir: dir, Socket: filepath.Join(dir, "tmux-"+strconv.Itoa(os.Getuid()), "default"), t: t}
	if err == nil {
		err = os.Mkdir(filepath.Dir(s.Socket), 0o700)
	}
	if err != nil {
		t.Fatalf("%v", err)
	}
	t.Cleanup(func() {
		_, _ = s.try("kill-server")
		_ = os.RemoveAll(dir)
	})
	return s
}

// Env makes this the server that tmux and devtool pick, with /bin/sh as its shell.
func (s *Server) Env() []string {
	return []string{"TMUX_TMPDIR=" + s.Dir, "TMUX=", "TMUX_PANE=", "SHELL=/bin/sh"}
}

// Isolate is New, with Env applied to this process for the length of the test.
// Set HOME too, as gittest.Isolate does, or tmux reads the user's configuration.
func Isolate(t testing.TB) *Server {
	t.Helper()
	s := New(t)
	for _, entry := range s.Env() {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	return s
}

func (s *Server) try(args ...string) (string, error) {
	out, err := run.Cmd{
		Name: "tmux", Args: append([]string{"-u", "-f", os.DevNull, "-S", s.Socket}, args...), Dir: s.Dir,
		Env: append(s.Env(), "HOME="+s.Dir, "LANG=C.UTF-8"), Unset: []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "ZDOTDIR", "ENV"},
	}.Output(context.Background())
	return strings.TrimRight(string(out), "\n"), err
}

// Run runs one tmux command, which must succeed, and returns its output.
func (s *Server) Run(args ...string) string {
	s.t.Helper()
	out, err := s.try(args...)
	if err != nil {
		s.t.Fatalf("tmux %q: %v", args, err)
	}
	return out
}

// Session starts a session that runs command, or a shell, and returns its pane's id.
func (s *Server) Session(name string, command ...string) string {
	s.t.Helper()
	return s.Run(append([]string{"new-session", "-d", "-P", "-F", "#{pane_id}", "-s", name}, command...)...)
}

// Stop kills the server and waits until it is gone. The next one starts again at %0.
func (s *Server) Stop() {
	s.t.Helper()
	s.Run("kill-server")
	Eventually(s.t, "the server to exit", func() bool {
		_, err := s.try("list-sessions")
		return err != nil && strings.Contains(err.Error(), "no server running")
	})
}

// Screen is a pane's text with its history.
func (s *Server) Screen(pane string) string {
	s.t.Helper()
	return s.Run("capture-pane", "-p", "-J", "-S", "-", "-t", pane)
}

// WaitFor waits until the pane shows text.
func (s *Server) WaitFor(pane, text string) {
	s.t.Helper()
	if !poll(func() bool { return strings.Contains(s.Screen(pane), text) }) {
		s.t.Fatalf("pane %s never showed %q:\n%s", pane, text, s.Screen(pane))
	}
}

// Eventually waits until done reports true.
func Eventually(t T, what string, done func() bool) {
	t.Helper()
	if !poll(done) {
		t.Fatalf("gave up waiting for %s", what)
	}
}

func poll(done func() bool) bool {
	for deadline := time.Now().Add(patience); !done(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			return false
		}
	}
	return true
}
