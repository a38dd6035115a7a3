package tmux

import (
	"context"
	"errors"
	"strconv"
)

// AllHistory asks Capture for everything that tmux has kept.
const AllHistory = -1

func (r Ref) capture(history int) step {
	start := "-"
	if history != AllHistory {
		start = strconv.Itoa(-history)
	}
	return step{then: []command{{"capture-pane", "-p", "-J", "-t", r.ID, "-S", start}}}
}

// Capture returns the screen, after that many rows of history.
func (r Ref) Capture(ctx context.Context, history int) (View, error) {
	return r.do(ctx, r.capture(history))
}

// CaptureLast is Capture that also takes a dead pane.
func (r Ref) CaptureLast(ctx context.Context, history int) (View, error) {
	capture := r.capture(history)
	capture.evenIfDead = true
	return r.look(ctx, capture)
}

// Screens captures many of the server's panes in one call, by id. Those that
// are gone are left out.
func (s Server) Screens(ctx context.Context, panes []Pane) (map[string]View, error) {
	if len(panes) == 0 {
		return nil, nil
	}
	var commands []command
	for _, p := range panes {
		commands = append(commands, p.capture(0).commands(p.Ref)...)
	}
	out, err := s.query(ctx, commands...)
	if err != nil {
		return nil, err
	}
	views := map[string]View{}
	for _, p := range panes {
		var view View
		view, out, err = step{}.read(p.Ref, out)
		if err == nil {
			views[p.ID] = view
		} else if !errors.Is(err, ErrGone) {
			return nil, err
		}
	}
	return views, nil
}
