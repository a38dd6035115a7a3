package pane

import (
	"context"
	"errors"
	"slices"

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
		listings[i] = Listing{w, Status{Activity: Orphaned}}
		byServer[c.serverOf(w)] = append(byServer[c.serverOf(w)], &listings[i])
	}
	for server, own := range byServer {
		if err := c.survey(ctx, s, server, own); err != nil && !errors.Is(err, tmux.ErrNoServer) {
			return nil, err
		}
	}
	return listings, nil
}

// survey fills in the listings of one server's workers.
func (c *Client) survey(ctx context.Context, s *roster, server tmux.Server, listings []*Listing) error {
	panes, err := server.List(ctx)
	if err != nil {
		return err
	}
	var primaries []tmux.Pane
	var alive []*Listing
	for _, l := range listings {
		rightServer := l.Socket != "" // a record of term's names none, so its primary pane must vouch
		l.Panes = slices.DeleteFunc(l.Panes, func(slot Slot) bool {
			p, found := s.locate(l.Worker, slot, panes)
			found = found && !p.Dead
			switch {
			case slot.Index == 0 && found:
				l.Session, rightServer = p.Session, true // the session may have been renamed
				primaries, alive = append(primaries, p), append(alive, l)
			case slot.Index > 0 && !found && rightServer:
				c.drop(ctx, l.ID, slot)
				return true
			}
			return false
		})
	}
	views, err := server.Screens(ctx, primaries)
	for i, l := range alive {
		if view, ok := views[primaries[i].ID]; ok {
			l.Status = observe(view, foregroundOf(view.Pane))
		}
	}
	return err
}
