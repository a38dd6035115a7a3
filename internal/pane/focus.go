package pane

import (
	"context"
	"slices"

	"devtool/internal/tmux"
)

// Focus makes the target its session's current pane. shown says that the caller's own tmux client has gone there.
func (t *Target) Focus(ctx context.Context) (shown bool, err error) {
	self, inside := tmux.Enclosing()
	shown = inside && self.Socket == t.Pane.Socket
	view, err := t.Pane.Select(ctx, shown)
	return shown, t.explain(ctx, view, err)
}

// LongestWaiting finds the worker that has waited longest for a person, other than the one that we run in.
func (c *Client) LongestWaiting(ctx context.Context) (*Target, error) {
	listings, err := c.List(ctx)
	if err != nil {
		return nil, err
	}
	self, _ := tmux.Enclosing()
	listings = slices.DeleteFunc(listings, func(l Listing) bool {
		return l.WaitingFor == "" || l.Panes[0].PaneID == self.ID && l.Socket == self.Socket
	})
	if len(listings) == 0 {
		return nil, refuse(ErrUnknown, "No worker is waiting.").WithHint("Name one; %s lists them.", c.command("workers"))
	}
	return c.Find(ctx, slices.MinFunc(listings, func(a, b Listing) int { return a.WaitingSince.Compare(b.WaitingSince) }).ID)
}
