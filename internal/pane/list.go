package pane

import (
	"context"
	"errors"

	"devtool/internal/tmux"
)

// Listing is a worker and the status of its primary pane.
type Listing struct {
	*Worker
	Status
}

// List returns every worker by name, with two tmux calls for each server. It
// drops the splits that it finds dead. If a server cannot be asked it fails: a
// worker is Orphaned only when its pane, or its server, is known to be gone.
func (c *Client) List(ctx context.Context) ([]Listing, error) {
	s, err := c.Registry.load()
	if err != nil {
		return nil, err
	}
	workers, err := s.workers()
	if err != nil {
		return nil, err
	}
	listings := make([]Listing, len(workers))
	byServer := map[tmux.Server][]*Listing{}
	for i, w := range workers {
		listings[i] = Listing{w, goneStatus()}
		server := c.serverOf(w)
		byServer[server] = append(byServer[server], &listings[i])
	}
	for server, own := range byServer {
		if err := c.observeAll(ctx, s, server, own); err != nil && !errors.Is(err, tmux.ErrNoServer) {
			return nil, err
		}
	}
	return listings, nil
}

// observeAll fills in the listings of one server's workers.
func (c *Client) observeAll(ctx context.Context, s *snapshot, server tmux.Server, listings []*Listing) error {
	panes, err := server.List(ctx)
	if err != nil {
		return err
	}
	var primaries []tmux.Pane
	var alive []*Listing
	for _, l := range listings {
		primary, isAlive := s.locateAlive(l.Worker, l.Panes[0], panes)
		if isAlive {
			l.Session = primary.Session // it may have been renamed
			primaries = append(primaries, primary)
			alive = append(alive, l)
			c.dropDeadSplits(ctx, s, l.Worker, panes) // a worker that is lost keeps them, to be revived with
		} else if primary.Crashed() {
			l.Status = statusOfDead(primary)
			c.nameWindow(ctx, l.Worker, primary, Crashed)
		}
	}
	views, err := server.Screens(ctx, primaries)
	reports := c.reports()
	for i, l := range alive {
		if view, ok := views[primaries[i].ID]; ok {
			l.Status = c.statusOf(view, reports)
			c.showStatus(ctx, l.Worker, view.Pane, l.Status)
		}
	}
	return err
}

// dropDeadSplits takes them out of w and of the registry.
func (c *Client) dropDeadSplits(ctx context.Context, s *snapshot, w *Worker, panes []tmux.Pane) {
	kept := []Slot{w.Panes[0]}
	for _, slot := range w.Panes[1:] {
		if _, ok := s.locateAlive(w, slot, panes); ok {
			kept = append(kept, slot)
		} else {
			c.dropSplit(ctx, w.ID, slot)
		}
	}
	w.Panes = kept
}
