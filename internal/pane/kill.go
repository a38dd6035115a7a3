package pane

import (
	"context"
	"errors"
	"slices"

	"devtool/internal/tmux"
)

// Removal is what Kill does to a worker.
type Removal struct {
	Worker *Worker
	Close  []*Target // its own panes
	Shared []*Target // those that another worker has too, which stay open
}

// Kill closes the worker's own panes, and no others in their windows, and
// forgets it. It fails with ErrUnknown when there is none. confirm may be nil; it
// is asked first when there is a running pane to close.
func (c *Client) Kill(ctx context.Context, name string, confirm func(Removal) error) (Removal, error) {
	plan, err := c.planRemoval(ctx, name)
	if err == nil && confirm != nil && slices.ContainsFunc(plan.Close, func(t *Target) bool { return !t.Pane.Dead }) {
		err = confirm(plan)
	}
	if err != nil {
		return plan, err
	}
	// A worker that kills itself goes down with its pane, so that one goes after the record.
	self, _ := tmux.Enclosing()
	isSelf := func(t *Target) bool { return t.Pane.Socket == self.Socket && t.Pane.Is(self) }
	err = c.Registry.update(ctx, func(s *snapshot) error {
		w, err := s.worker(plan.Worker.ID)
		if w == nil {
			return err
		}
		if slices.ContainsFunc(w.Panes, func(slot Slot) bool { return !plan.Worker.has(slot) }) {
			return refuse(ErrExists, "Worker %s gained a pane just now.", w.ID).WithHint("Run %s again.", c.command("kill", w.ID))
		}
		delete(s.records, w.ID)
		return closePanes(ctx, slices.DeleteFunc(slices.Clone(plan.Close), isSelf))
	})
	if i := slices.IndexFunc(plan.Close, isSelf); err == nil && i >= 0 {
		err = closePanes(ctx, plan.Close[i:i+1])
	}
	return plan, err
}

func (w *Worker) has(slot Slot) bool {
	return slices.ContainsFunc(w.Panes, func(own Slot) bool {
		return own.PaneID == slot.PaneID && (own.Mark == slot.Mark || own.Mark == "")
	})
}

func closePanes(ctx context.Context, targets []*Target) error {
	for _, t := range targets {
		err := t.Pane.Kill(ctx)
		if err != nil && !errors.Is(err, tmux.ErrGone) && !errors.Is(err, tmux.ErrNoServer) {
			return err
		}
	}
	return nil
}

func (c *Client) planRemoval(ctx context.Context, name string) (plan Removal, err error) {
	s, err := c.Registry.load()
	if err != nil {
		return plan, err
	}
	if plan.Worker, err = c.findWorker(ctx, s, name); err != nil {
		return plan, err
	}
	if plan.Worker == nil {
		if w, slot, _ := c.findSlot(ctx, s, name); w != nil && slot.PaneID != "" {
			return plan, refuse(ErrUnknown, "%s is one pane of worker %s, and kill closes whole workers.", name, w.ID).
				WithHint("End the program in that pane, or run %s for all of them.", c.command("kill", w.ID))
		}
		return plan, refuse(ErrUnknown, "Worker '%s' not found.", name).WithHint("%s", c.unknown(name, s.names(), nil).Hint)
	}
	workers, err := s.workers()
	if err != nil {
		return plan, err
	}
	own, err := c.ownPanes(ctx, s, plan.Worker)
	for _, t := range own {
		switch {
		case slices.ContainsFunc(workers, func(w *Worker) bool { return w.ID != plan.Worker.ID && c.owns(s, w, t.Pane) }):
			plan.Shared = append(plan.Shared, t)
		case t.Slot.Mark == "" && plan.Worker.trustedByEditOnly(t.Pane):
			c.warnf("pane %s stays open: worker %s is older than its tmux server, so that id may be another's now", t.Pane.ID, plan.Worker.ID)
		default:
			plan.Close = append(plan.Close, t)
		}
	}
	return plan, err
}

func (c *Client) owns(s *snapshot, w *Worker, p tmux.Pane) bool {
	return c.serverOf(w).Socket == p.Socket && slices.ContainsFunc(w.Panes, func(slot Slot) bool { return s.isSlot(w, slot, p) })
}
