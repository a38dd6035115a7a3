package pane

import (
	"cmp"
	"context"
	"fmt"

	"devtool/internal/tmux"
)

// Split adds a pane beside the target or below it, in dir or else the target's
// folder. A worker's new pane is registered, and named by its new address.
func (t *Target) Split(ctx context.Context, beside bool, dir string) (*Target, error) {
	view, err := t.check(ctx)
	if err != nil {
		return nil, err
	}
	dir = cmp.Or(dir, view.Dir, t.client.FallbackDir)
	ctx = context.WithoutCancel(ctx) // Ctrl-C must not leave a pane without a record
	p, err := t.Pane.Split(ctx, beside, tmux.Launch{Dir: dir, Env: t.client.VariablesIn(ctx, dir)})
	if err != nil {
		return nil, t.explain(ctx, tmux.View{}, err)
	}
	split := t.client.At(p.Ref)
	split.Pane = p
	if t.Worker == nil {
		return split, nil
	}
	err = split.mark(ctx)
	if err == nil {
		split, err = t.adoptSplit(ctx, split.Pane)
	}
	if err != nil {
		_ = p.Kill(ctx) // no record would lead to it
		return nil, fmt.Errorf("cannot register the new pane: %w", err)
	}
	return split, nil
}

func (t *Target) adoptSplit(ctx context.Context, p tmux.Pane) (split *Target, err error) {
	found, err := t.client.editSlots(ctx, t.Worker.ID, t.Slot, func(w *Worker, _ int) {
		split = t.client.workerTarget(w, w.addPane(p.ID, p.Mark), p)
	})
	if err == nil && !found {
		err = fmt.Errorf("worker %s was removed meanwhile", t.Worker.ID)
	}
	return split, err
}
