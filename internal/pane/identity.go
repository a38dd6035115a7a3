package pane

import (
	"context"
	"slices"

	"devtool/internal/tmux"
)

// locate finds the pane that slot names among panes, alive or dead.
func (s *snapshot) locate(w *Worker, slot Slot, panes []tmux.Pane) (tmux.Pane, bool) {
	for _, p := range panes {
		if s.isSlot(w, slot, p) {
			return p, true
		}
	}
	return tmux.Pane{}, false
}

func (s *snapshot) locateAlive(w *Worker, slot Slot, panes []tmux.Pane) (tmux.Pane, bool) {
	p, found := s.locate(w, slot, panes)
	return p, found && !p.Dead
}

// isSlot needs more than the id, which tmux gives out again after a restart.
func (s *snapshot) isSlot(w *Worker, slot Slot, p tmux.Pane) bool {
	switch {
	case p.ID != slot.PaneID:
		return false
	case slot.Mark != "":
		return p.Mark == slot.Mark
	}
	return s.trustsUnmarked(w, slot, p)
}

// editSlots changes the stored worker, if it still has slot. Another process
// may have killed and respawned it since we read it.
func (c *Client) editSlots(ctx context.Context, id string, slot Slot, edit func(w *Worker, i int)) (found bool, err error) {
	err = c.Registry.update(ctx, func(s *snapshot) error {
		w, err := s.worker(id)
		if w == nil {
			return err
		}
		i := slices.Index(w.Panes, slot)
		if i < 0 {
			return nil
		}
		found = true
		edit(w, i)
		return s.put(w)
	})
	return found, err
}

// dropSplit forgets a split that tmux has said is gone. The others keep their addresses.
func (c *Client) dropSplit(ctx context.Context, id string, slot Slot) {
	_, err := c.editSlots(ctx, id, slot, func(w *Worker, i int) { w.Panes = slices.Delete(w.Panes, i, i+1) })
	if err != nil {
		c.warnf("the dead pane %s stays in the registry: %v", slot.PaneID, err)
	}
}

// markSlot marks the pane of a slot that term wrote, so that no restart can confuse it again.
func (t *Target) markSlot(ctx context.Context) error {
	marked, err := t.Pane.Marked(ctx)
	if err != nil {
		return t.explain(ctx, tmux.View{}, err)
	}
	if t.Worker.trustedByEditOnly(marked) {
		t.client.warnf("worker %s is older than its tmux server; pane %s is taken for its own because the registry was edited since",
			t.Worker.ID, marked.ID)
	}
	_, err = t.client.editSlots(ctx, t.Worker.ID, t.Slot, func(w *Worker, i int) {
		w.Panes[i].Mark = marked.Mark
		w.Socket = marked.Socket
	})
	if err != nil {
		t.client.warnf("cannot record which pane is %s: %v", t.Name, err)
		return nil
	}
	t.Pane = marked
	t.Slot.Mark = marked.Mark
	return nil
}
