package pane

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"devtool/internal/errs"
	"devtool/internal/tmux"
)

// DefaultSession holds the workers that are started from outside tmux.
const DefaultSession = "devtool"

// Labels say what a worker is for. Each may be "".
type Labels struct {
	Worktree string
	TaskID   string // within RepoPath, a number here addresses the worker
	RepoPath string // the repository's main worktree
}

// Spec describes a worker to start.
type Spec struct {
	ID      string
	Session string // "" for the client's
	tmux.Launch
	Labels
	// KeepOnFailure leaves the last screen and the status of a program that crashes to be read.
	KeepOnFailure bool
}

// maxID keeps a worker's name usable as a window's, and in a table.
const maxID = 200

func checkID(id string) error {
	if validID(id) {
		return nil
	}
	return errs.Errorf("%q cannot name a worker", id).
		WithHint("choose a name such as bd-42: up to %d bytes, with no colon, and no %% or - at the start", maxID)
}

func validID(id string) bool {
	switch {
	case id == "" || len(id) > maxID:
		return false
	case id[0] == '%' || id[0] == '-' || strings.Contains(id, ":"): // it would read as a pane id, a flag or a split
		return false
	}
	return utf8.ValidString(id) && id == strings.TrimSpace(id) && !strings.ContainsFunc(id, unicode.IsControl)
}

// Spawn starts a worker in a window of its own. It replaces a worker of that
// name whose panes are all gone, and fails with ErrExists for any other.
func (c *Client) Spawn(ctx context.Context, spec Spec) (*Target, error) {
	var started tmux.Pane
	t, err := c.addWorker(ctx, spec.ID, spec.Labels, tmux.Ref{}, func(ctx context.Context) (_ tmux.Pane, err error) {
		spec.Session = cmp.Or(spec.Session, c.Session)
		if spec.Session == "" {
			spec.Session = c.currentSession(ctx)
		}
		started, err = c.openWindow(ctx, c.Server, spec)
		return started, err
	})
	if err != nil && started.ID != "" {
		_ = started.Kill(context.WithoutCancel(ctx)) // no record would lead to it
	}
	return t, err
}

// openWindow gives the new pane with a mark. With an error it may give one all the same, for the caller to close.
func (c *Client) openWindow(ctx context.Context, server tmux.Server, spec Spec) (tmux.Pane, error) {
	if spec.Worktree == "" { // else the caller has given them
		spec.Env = append(c.VariablesIn(ctx, spec.Dir), spec.Env...)
	}
	started, err := server.NewWindow(ctx, spec.Session, spec.ID, spec.Launch)
	if err != nil {
		return started, err
	}
	if spec.KeepOnFailure {
		_ = started.KeepOnFailure(ctx) // an older tmux just closes it
	}
	marked, err := started.Marked(ctx)
	if errors.Is(err, tmux.ErrGone) || errors.Is(err, tmux.ErrNoServer) {
		err = errs.Errorf("the program of worker %s ended at once", spec.ID).WithHint("run it by hand to see why")
	}
	if err != nil {
		return started, err
	}
	return marked, nil
}

func (c *Client) existsError(live *Target) error {
	return refuse(ErrExists, "Worker %s already exists (pane %s, session %s).", live.Worker.ID, live.Pane.ID, live.Pane.Session).
		WithHint("Choose another name, or run %s first.", c.command("kill", live.Worker.ID))
}

func (c *Client) currentSession(ctx context.Context) string {
	if ref, ok := tmux.Enclosing(); ok && ref.Socket == c.Server.Socket {
		if view, err := ref.Check(ctx); err == nil {
			return view.Session
		}
	}
	return DefaultSession
}

// Register makes the target's pane the primary pane of a worker. Doing so again changes nothing.
func (c *Client) Register(ctx context.Context, id string, target *Target, labels Labels) (*Target, error) {
	if err := checkID(id); err != nil {
		return nil, err
	}
	if err := target.mark(ctx); err != nil {
		return nil, err
	}
	return c.addWorker(ctx, id, labels, target.Pane.Ref, func(context.Context) (tmux.Pane, error) { return target.Pane, nil })
}

// addWorker records the pane that obtain gives. It holds the registry's lock
// throughout, so that of two who want one name only one starts anything. A
// worker whose primary pane is same stays as it is.
func (c *Client) addWorker(
	ctx context.Context, id string, labels Labels, same tmux.Ref, obtain func(context.Context) (tmux.Pane, error),
) (t *Target, err error) {
	if err := checkID(id); err != nil {
		return nil, err
	}
	err = c.Registry.update(ctx, func(s *snapshot) error {
		old, live, err := c.livePanes(ctx, s, id)
		if err != nil {
			return err
		}
		if len(live) > 0 && live[0].Slot.Index == 0 && live[0].Pane.Ref == same {
			t = live[0]
			return nil
		}
		if len(live) > 0 {
			return c.existsError(live[0])
		}
		p, err := obtain(context.WithoutCancel(ctx)) // Ctrl-C must not leave a pane without a record
		if err != nil {
			return err
		}
		w := &Worker{
			ID: id, Session: p.Session, Socket: p.Socket, StartedAt: timestamp(time.Now()),
			Labels: labels, Panes: []Slot{{PaneID: p.ID, Mark: p.Mark}},
		}
		if old != nil {
			w.fields = old.fields
			c.closeCrashed(ctx, s, old)
		}
		t = c.workerTarget(w, w.Panes[0], p)
		return s.put(w)
	})
	if err != nil {
		return nil, err
	}
	return t, nil
}

// closeCrashed closes what is left of a worker that is being replaced, as no record would lead to it.
func (c *Client) closeCrashed(ctx context.Context, s *snapshot, w *Worker) {
	own, _ := c.ownPanes(ctx, s, w) // at worst a dead pane stays
	_ = closePanes(ctx, slices.DeleteFunc(own, func(t *Target) bool { return !t.Pane.Crashed() }))
}

func (c *Client) livePanes(ctx context.Context, s *snapshot, id string) (*Worker, []*Target, error) {
	w, err := s.worker(id)
	if w == nil {
		return nil, nil, err
	}
	own, err := c.ownPanes(ctx, s, w)
	return w, slices.DeleteFunc(own, func(t *Target) bool { return t.Pane.Dead }), err
}

// ownPanes are those of the worker's panes that tmux still has.
func (c *Client) ownPanes(ctx context.Context, s *snapshot, w *Worker) ([]*Target, error) {
	panes, err := c.serverOf(w).List(ctx)
	if err != nil && !errors.Is(err, tmux.ErrNoServer) {
		return nil, err
	}
	var own []*Target
	for _, slot := range w.Panes {
		if p, found := s.locate(w, slot, panes); found {
			own = append(own, c.workerTarget(w, slot, p))
		}
	}
	return own, nil
}

// SpawnNumbered is Spawn that adds a number to a name that is taken.
func (c *Client) SpawnNumbered(ctx context.Context, spec Spec) (*Target, error) {
	name := spec.ID
	for n := 2; ; n++ {
		target, err := c.Spawn(ctx, spec)
		if !errors.Is(err, ErrExists) {
			return target, err
		}
		spec.ID = fmt.Sprintf("%s-%d", name, n)
	}
}
