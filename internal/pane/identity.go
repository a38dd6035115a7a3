package pane

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"devtool/internal/tmux"
)

// locate finds the pane that slot names among panes, alive or dead.
//
// A slot that term wrote has no mark. Its pane is then believed only if it is in
// the recorded session, on a server that was running when the worker started.
func (s *roster) locate(w *Worker, slot Slot, panes []tmux.Pane) (tmux.Pane, bool) {
	i := slices.IndexFunc(panes, func(p tmux.Pane) bool {
		if p.ID != slot.PaneID || slot.Mark != "" {
			return p.ID == slot.PaneID && p.Mark == slot.Mark
		}
		session, _ := tmux.SessionName(w.Session)
		return (w.Session == "" || p.Session == w.Session || p.Session == session) &&
			!s.aliveBy(w, slot).Before(p.ServerStart())
	})
	if i < 0 {
		return tmux.Pane{}, false
	}
	return panes[i], true
}

func unmarkedKey(w *Worker, slot Slot) string { return w.ID + " " + slot.PaneID + " " + w.StartedAt }

// aliveBy is the latest that the server of an unmarked slot can have started.
// The file's time is only an upper bound: a copy, or term's next write, moves it
// past a restart.
func (s *roster) aliveBy(w *Worker, slot Slot) time.Time {
	latest, ok := s.unmarked[unmarkedKey(w, slot)]
	if !ok {
		latest = s.written
	}
	started, err := time.Parse(time.RFC3339, w.StartedAt)
	if started.Nanosecond() == 0 { // it may have been rounded down
		started = started.Add(time.Second - 1)
	}
	if err == nil && started.Before(latest) {
		return started
	}
	return latest
}

// noteUnmarked keeps aliveBy's answers, which our write would otherwise move forward.
func (s *roster) noteUnmarked() error {
	workers, err := s.workers()
	if err != nil {
		return err
	}
	noted := map[string]time.Time{}
	for _, w := range workers {
		for _, slot := range w.Panes {
			if slot.Mark == "" {
				noted[unmarkedKey(w, slot)] = s.aliveBy(w, slot).UTC()
			}
		}
	}
	if delete(s.top, unmarkedField); len(noted) > 0 {
		s.top[unmarkedField], err = json.Marshal(noted)
	}
	return err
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
