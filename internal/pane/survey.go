package pane

import (
	"context"
	"errors"
	"slices"
	"strings"

	"devtool/internal/tmux"
)

// Sighting is one look at a live pane, a worker's or not.
type Sighting struct {
	Pane   tmux.Pane
	Dir    string  // the folder of its foreground program
	Worker *Worker // nil for a pane that no worker has
	Slot   Slot
	Status
}

// ShowsAgentAtWork reports whether the screen itself says that an agent is in the middle of a turn.
func (s Sighting) ShowsAgentAtWork() bool { return s.working }

// ReadsKeys reports whether the pane's program takes single keys, as one that draws a whole screen does.
func (s Sighting) ReadsKeys() bool { return s.Foreground.line.raw() }

// IsBlank reports whether the pane's program has printed nothing yet.
func (s Sighting) IsBlank() bool { return strings.TrimSpace(s.screen) == "" }

// Survey looks at every live pane of the client's server and of each worker's.
func (c *Client) Survey(ctx context.Context) ([]Sighting, error) {
	s, err := c.Registry.load()
	if err != nil {
		return nil, err
	}
	workers, err := s.workers()
	if err != nil {
		return nil, err
	}
	servers := []tmux.Server{c.Server}
	for _, w := range workers {
		if !slices.Contains(servers, c.serverOf(w)) {
			servers = append(servers, c.serverOf(w))
		}
	}
	var all []Sighting
	for _, server := range servers {
		seen, err := c.surveyServer(ctx, s, server, workers)
		if err != nil && !errors.Is(err, tmux.ErrNoServer) {
			return nil, err
		}
		all = append(all, seen...)
	}
	return all, nil
}

func (c *Client) surveyServer(ctx context.Context, s *snapshot, server tmux.Server, workers []*Worker) ([]Sighting, error) {
	panes, err := server.List(ctx)
	if err != nil {
		return nil, err
	}
	views, err := server.Screens(ctx, panes)
	if err != nil {
		return nil, err
	}
	var seen []Sighting
	reports := c.reports()
	for _, p := range panes {
		view, alive := views[p.ID]
		if !alive {
			continue
		}
		delete(views, p.ID) // a window that sessions share is listed once for each
		sighting := Sighting{
			Pane:   p,
			Dir:    strings.TrimSuffix(view.Dir, " (deleted)"), // as Linux names a folder that is gone
			Status: c.statusOf(view, reports),
		}
		for _, w := range workers {
			i := slices.IndexFunc(w.Panes, func(slot Slot) bool { return s.isSlot(w, slot, p) })
			if i >= 0 && c.serverOf(w) == server {
				sighting.Worker = w
				sighting.Slot = w.Panes[i]
			}
		}
		seen = append(seen, sighting)
	}
	return seen, nil
}
