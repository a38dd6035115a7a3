package pane

import (
	"context"
	"errors"

	"devtool/internal/tmux"
)

// StartSession creates the session unless it exists, and returns its active pane.
func (c *Client) StartSession(ctx context.Context, name string, launch tmux.Launch) (t *Target, created bool, err error) {
	if name, err = tmux.SessionName(name); err != nil {
		return nil, false, err
	}
	s, err := c.Registry.load()
	if err != nil {
		return nil, false, err
	}
	w, err := c.findWorker(ctx, s, name)
	if err != nil {
		return nil, false, err
	}
	if w != nil && w.Session != name { // whatever is sent to that name next would reach the worker
		return nil, false, refuse(ErrExists, "The name %s addresses worker %s, in session %s.", name, w.ID, w.Session).
			WithHint("Choose another, or run %s first.", c.command("kill", w.ID))
	}
	launch.Env = append(c.VariablesIn(ctx, launch.Dir), launch.Env...)
	p, err := c.Server.NewSession(ctx, name, "", launch)
	if errors.Is(err, tmux.ErrSessionExists) {
		t, err = c.findInTmux(ctx, name, nil)
		return t, false, err
	}
	return &Target{Name: name, Via: ViaSession, Pane: p, client: c}, true, err
}
