package pane

import (
	"context"
	"fmt"
	"slices"

	"devtool/internal/tmux"
)

// NamedSplit is a pane that a worker has at most one of, such as a dev server.
type NamedSplit struct {
	Name string
	tmux.Launch

	index int // the address that it had before; 0 for the next free one
}

// AddMissingSplits gives a worker each of the splits that it lacks, in a row below its primary pane.
// It returns those that it started.
func (c *Client) AddMissingSplits(ctx context.Context, id string, splits []NamedSplit) ([]*Target, error) {
	var started []*Target
	for _, split := range splits {
		target, err := c.addMissingSplit(ctx, id, split)
		if err != nil {
			return started, fmt.Errorf("cannot start the pane %s: %w", split.Name, err)
		}
		if target != nil {
			started = append(started, target)
		}
	}
	return started, nil
}

// addMissingSplit holds the registry's lock, so that two callers start one pane.
func (c *Client) addMissingSplit(ctx context.Context, id string, split NamedSplit) (added *Target, err error) {
	ctx = context.WithoutCancel(ctx) // Ctrl-C must not leave a pane without a record
	var opened tmux.Pane
	err = c.Registry.update(ctx, func(s *snapshot) error {
		w, live, err := c.livePanes(ctx, s, id)
		if err != nil {
			return err
		}
		if len(live) == 0 {
			return refuse(ErrStale, "Worker %s has no pane left.", id)
		}
		if slices.ContainsFunc(live, func(t *Target) bool { return split.Name != "" && t.Slot.Name == split.Name }) {
			return nil
		}
		neighbour, beside := placeForNamedSplit(live)
		opened, err = neighbour.Pane.Split(ctx, beside, split.Launch)
		if err != nil {
			return err
		}
		marked, err := opened.Marked(ctx)
		if err != nil {
			return err
		}
		w.addPane(marked.ID, marked.Mark)
		slot := &w.Panes[len(w.Panes)-1]
		slot.Name = split.Name
		if split.index != 0 {
			slot.Index = split.index
			w.lastIndex--
		}
		added = c.workerTarget(w, *slot, marked)
		return s.put(w)
	})
	if err != nil && opened.ID != "" {
		_ = opened.Kill(ctx) // no record would lead to it
	}
	return added, err
}

// placeForNamedSplit keeps the primary pane at its full width, which an agent's dialogs need.
func placeForNamedSplit(live []*Target) (neighbour *Target, beside bool) {
	for _, t := range slices.Backward(live) {
		if t.Slot.Index != 0 {
			return t, true
		}
	}
	return live[0], false
}
