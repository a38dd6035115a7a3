package pane

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"devtool/internal/tmux"
)

// Revive is Spawn for a worker whose primary pane was lost, on the server and in the session where it was. Its splits
// keep their addresses: those that run still move to the new window, and the others start again. One that named has
// starts as it says, and any other as a shell. Without such a worker, it is Spawn.
func (c *Client) Revive(ctx context.Context, spec Spec, named []NamedSplit) (t *Target, err error) {
	ctx = context.WithoutCancel(ctx) // Ctrl-C must not leave a pane without a record
	var started tmux.Pane
	var lost []Slot
	err = c.Registry.update(ctx, func(s *snapshot) error {
		w, err := s.worker(spec.ID)
		if w == nil {
			return cmp.Or(err, errNoRecord)
		}
		own, err := c.ownPanes(ctx, s, w)
		if err != nil {
			return err
		}
		if len(own) > 0 && own[0].Slot.Index == 0 && !own[0].Pane.Dead {
			return c.existsError(own[0])
		}
		spec.Session = cmp.Or(w.Session, DefaultSession)
		if started, err = c.openWindow(ctx, c.serverOf(w), spec); err != nil {
			return err
		}
		lost = w.replacePrimary(ctx, started, own)
		t = c.workerTarget(w, w.Panes[0], started)
		return s.put(w)
	})
	if errors.Is(err, errNoRecord) {
		return c.Spawn(ctx, spec)
	}
	if err != nil {
		if started.ID != "" {
			_ = started.Kill(ctx) // no record would lead to it
		}
		return nil, err
	}
	c.restartSplits(ctx, spec, lost, named)
	return t, nil
}

var errNoRecord = errors.New("no such worker")

// replacePrimary gathers the splits that run still under the new pane, closes what crashed, and gives the splits that are lost.
func (w *Worker) replacePrimary(ctx context.Context, primary tmux.Pane, own []*Target) (lost []Slot) {
	kept := []Slot{{PaneID: primary.ID, Mark: primary.Mark}}
	for _, t := range own {
		if t.Pane.Dead {
			_ = t.Pane.Kill(ctx) // it may have been closed meanwhile
			continue
		}
		_ = t.Pane.MoveBelow(ctx, primary.Ref) // without room it stays where it is, and keeps its address
		kept = append(kept, t.Slot)
	}
	lost = slices.DeleteFunc(slices.Clone(w.Panes[1:]), func(slot Slot) bool { return slices.Contains(kept, slot) })
	w.Panes, w.Socket, w.Session = kept, primary.Socket, primary.Session
	return lost
}

func (c *Client) restartSplits(ctx context.Context, spec Spec, lost []Slot, named []NamedSplit) {
	for _, slot := range lost {
		split := NamedSplit{Launch: tmux.Launch{Dir: spec.Dir, Env: c.VariablesIn(ctx, spec.Dir)}}
		if i := slices.IndexFunc(named, func(n NamedSplit) bool { return n.Name == slot.Name }); i >= 0 {
			split = named[i]
		} else if slot.Name != "" { // no longer declared, or no longer trusted
			continue
		}
		split.index = slot.Index
		if _, err := c.addMissingSplit(ctx, spec.ID, split); err != nil {
			c.warnf("cannot start the pane %s:%d again: %v", spec.ID, slot.Index, err)
		}
	}
}
