package pane

import (
	"context"
	"errors"
	"fmt"

	"devtool/internal/errs"
	"devtool/internal/tmux"
	"devtool/internal/trace"
)

// Via is the rule by which a target was resolved.
type Via string

// The rules, in the order in which they are tried.
const (
	ViaRaw     Via = "raw"
	ViaWorker  Via = "worker"
	ViaWindow  Via = "session:window"
	ViaSession Via = "session"
)

// Target is one pane, however it was named. Each of its methods checks the pane
// as it acts, and refreshes Pane. It is not safe for concurrent use.
type Target struct {
	Name   string // an address that names it
	Via    Via
	Pane   tmux.Pane
	Worker *Worker // nil unless Via is ViaWorker
	Slot   Slot

	client   *Client
	readOnly bool // leave the registry as it is
}

// String names the target for a message: "bd-42 (pane %17, session genie)".
func (t *Target) String() string {
	return fmt.Sprintf("%s (pane %s, session %s)", t.Name, t.Pane.ID, t.Pane.Session)
}

// subject starts a sentence about the target.
func (t *Target) subject() string {
	switch t.Via {
	case ViaWorker:
		return fmt.Sprintf("Worker %s: pane %s", t.Name, t.Pane.ID)
	case ViaRaw:
		return "Pane " + t.Pane.ID
	}
	return fmt.Sprintf("Target %s: pane %s", t.Name, t.Pane.ID)
}

// At is the target for a pane that is known already, such as one whose marked Ref was stored.
func (c *Client) At(ref tmux.Ref) *Target {
	return &Target{Name: ref.ID, Via: ViaRaw, Pane: tmux.Pane{Ref: ref}, client: c}
}

func (t *Target) mark(ctx context.Context) error {
	marked, err := t.Pane.Marked(ctx)
	return t.explain(ctx, tmux.View{Pane: marked}, err)
}

// Check confirms that the pane is alive and still the same one, or fails with ErrStale.
func (t *Target) Check(ctx context.Context) error {
	_, err := t.check(ctx)
	return err
}

func (t *Target) check(ctx context.Context) (tmux.View, error) {
	view, err := t.Pane.Check(ctx)
	return view, t.explain(ctx, view, err)
}

func (t *Target) capture(ctx context.Context, history int) (tmux.View, error) {
	view, err := t.Pane.Capture(ctx, history)
	return view, t.explain(ctx, view, err)
}

// explain takes in the result of a guarded call, and puts a failure in words.
func (t *Target) explain(ctx context.Context, view tmux.View, err error) error {
	switch {
	case err == nil:
		t.Pane = view.Pane
	case errors.Is(err, tmux.ErrGone):
		trace.Printf("resolve: pane %s is gone", t.Pane.ID)
		if view.Is(t.Pane.Ref) && view.Crashed() && t.Slot.Index == 0 {
			return t.deadError().WithHint("It crashed with status %d; %s shows its last screen.", statusOfDead(view.Pane).ExitStatus, t.client.command("read", t.Name))
		}
		return t.reportGone(ctx, view.ID != "" && !view.Is(t.Pane.Ref))
	case errors.Is(err, tmux.ErrNoServer):
		stale := t.deadError()
		stale.Code = errs.ExitFailed
		return stale.WithHint("%s (%v.)", stale.Hint, err)
	case errors.Is(err, tmux.ErrInputOff):
		return refuse(ErrInputOff, "%s has its input switched off.", t.subject()).
			WithHint("Run 'tmux select-pane -e -t %s' to switch it on.", t.Pane.ID)
	}
	return err
}

// reportGone reports a pane that a running server does not have. Only such an answer
// drops a split: a query that failed says nothing about it.
func (t *Target) reportGone(ctx context.Context, reused bool) error {
	stale := t.deadError()
	if t.Slot.Index > 0 && !t.readOnly {
		t.client.dropSplit(ctx, t.Worker.ID, t.Slot)
	}
	switch {
	case !reused:
		return stale
	case t.Worker != nil && t.Slot.Index == 0 && t.Slot.Mark == "":
		return stale.WithHint("%s (The pane with that id now is in another session, or on a server that started after the worker did. "+
			"If you know that it is the worker's, run %s.)", stale.Hint, t.client.command("register", t.Worker.ID, t.Pane.ID))
	}
	return stale.WithHint("%s (Another pane has that id now.)", stale.Hint)
}

func (t *Target) deadError() *errs.Error {
	stale := refuse(ErrStale, "%s is dead.", t.subject())
	switch {
	case t.Worker == nil:
		return stale.WithHint("Run %s to see what is running.", t.client.command("workers"))
	case t.Slot.Index > 0:
		return stale.WithHint("Run %s for a new one.", t.client.command("split", t.Worker.ID))
	}
	return stale.WithHint("Run %s to clean up.", t.client.command("kill", t.Worker.ID))
}
