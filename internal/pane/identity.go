package pane

import (
	"context"
	"slices"

	"devtool/internal/tmux"
)

// locate finds the pane that slot names among panes, alive or dead.
func (s *roster) locate(w *Worker, slot Slot, panes []tmux.Pane) (tmux.Pane, bool) {
	i := slices.IndexFunc(panes, func(p tmux.Pane) bool {
		if p.ID != slot.PaneID || slot.Mark != "" {
			return p.ID == slot.PaneID && p.Mark == slot.Mark
		}
		return s.believes(w, slot, p)
	})
	if i < 0 {
		return tmux.Pane{}, false
	}
	return panes[i], true
}

// editSlots changes the stored worker, if it still has slot. Another process
// may have killed and respawned it since we read it.
func (c *Client) editSlots(ctx context.Context, id string, slot Slot, edit func(w *Worker, i int)) (found bool, err error) {
	err = c.Registry.update(ctx, func(s *roster) error {
		w, err := s.worker(id)
		if w == nil {
			return err
		}
		i := slices.Index(w.Panes, slot)
		if found = i >= 0; !found {
			return nil
		}
		edit(w, i)
		return s.put(w)
	})
	return found, err
}

// drop forgets a split that tmux has said is gone. The others keep their addresses.
func (c *Client) drop(ctx context.Context, id string, slot Slot) {
	_, err := c.editSlots(ctx, id, slot, func(w *Worker, i int) { w.Panes = slices.Delete(w.Panes, i, i+1) })
	if err != nil {
		c.warnf("the dead pane %s stays in the registry: %v", slot.PaneID, err)
	}
}

// claim marks the pane of a slot that term wrote, so that no restart can confuse it again.
func (t *Target) claim(ctx context.Context) error {
	marked, err := t.Pane.Marked(ctx)
	if err != nil {
		return t.explain(ctx, tmux.View{}, err)
	}
	if t.Worker.restsOnAnEdit(marked) {
		t.client.warnf("worker %s is older than its tmux server; pane %s is taken for its own because the registry was edited since", t.Worker.ID, marked.ID)
	}
	_, err = t.client.editSlots(ctx, t.Worker.ID, t.Slot, func(w *Worker, i int) {
		w.Panes[i].Mark, w.Socket = marked.Mark, marked.Socket
	})
	if err != nil {
		t.client.warnf("cannot record which pane is %s: %v", t.Name, err)
		return nil
	}
	t.Pane, t.Slot.Mark = marked, marked.Mark
	return nil
}
