package pane

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/errs"
	"devtool/internal/run"
	"devtool/internal/tmux"
	"devtool/internal/tmux/tmuxtest"
)

// rig is a client with a registry and a tmux server of its own. The server's
// first pane, %0, is a shell in the session "genie".
type rig struct {
	*Client
	t    *testing.T
	tmux *tmuxtest.Server
}

func newRig(t *testing.T) *rig {
	t.Parallel()
	server := tmuxtest.New(t)
	server.Session("genie")
	return &rig{t: t, tmux: server, Client: &Client{
		Registry: Registry{Path: filepath.Join(server.Dir, "workers.json")}, Server: tmux.Server{Socket: server.Socket},
		CalledAs: "term", lockDir: server.Dir,
	}}
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatalf("%v %s", err, errs.Hint(err))
	}
}

// refused checks err's reason, and that its message and hint hold each of words.
func (r *rig) refused(err error, reason Reason, words ...string) {
	r.t.Helper()
	if !errors.Is(err, reason) {
		r.t.Fatalf("got %v, want %q", err, reason)
	}
	for _, word := range words {
		if message := err.Error() + " " + errs.Hint(err); !strings.Contains(message, word) {
			r.t.Errorf("%q lacks %q", message, word)
		}
	}
}

func (r *rig) spawn(id string, command ...string) *Target {
	r.t.Helper()
	target, err := r.Spawn(r.t.Context(), Spec{ID: id, Session: "genie", Launch: tmux.Launch{Dir: r.tmux.Dir, Command: command}})
	r.must(err)
	return target
}

func (r *rig) target(name string) *Target {
	r.t.Helper()
	target, err := r.Find(r.t.Context(), name)
	r.must(err)
	return target
}

func (r *rig) split(name string) *Target {
	r.t.Helper()
	target, err := r.target(name).Split(r.t.Context(), true, "")
	r.must(err)
	return target
}

func (r *rig) say(name, text string) error {
	target, err := r.Find(r.t.Context(), name)
	if err != nil {
		return err
	}
	return target.Send(r.t.Context(), Message{Text: []byte(text), Enter: true})
}

// recorder starts a worker that runs prelude in a raw terminal, then saves its input.
func (r *rig) recorder(id, prelude string) *Target {
	r.t.Helper()
	target := r.spawn(id, "sh", "-c", "stty raw -echo opost; : >"+run.Quote(id)+"; printf 'ready\\n'; "+prelude+"\nexec cat >>"+run.Quote(id))
	r.tmux.WaitFor(target.Pane.ID, "ready")
	return target
}

func (r *rig) file(name string) string {
	data, _ := os.ReadFile(filepath.Join(r.tmux.Dir, name))
	return string(data)
}

// received waits until the recorder has as much as want, which it must then equal.
func (r *rig) received(id, want string) {
	r.t.Helper()
	tmuxtest.Eventually(r.t, "input for "+id, func() bool { return len(r.file(id)) >= len(want) })
	if got := r.file(id); got != want {
		r.t.Fatalf("%s received %d bytes, %.200q; want %d, %.200q", id, len(got), got, len(want), want)
	}
}

// untouched proves that the recorder got nothing: what is sent now comes first.
func (r *rig) untouched(id string) {
	r.t.Helper()
	r.must(r.target(id).Send(r.t.Context(), Message{Text: []byte("."), Force: true}))
	r.received(id, ".")
}
