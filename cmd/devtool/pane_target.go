package main

import (
	"context"
	"strings"

	"devtool/internal/pane"
	"devtool/internal/tmux"
)

// targetName is the first positional, or the pane that the old --pane names instead.
func (c *call) targetName() (string, error) {
	if !c.flag.IsSet("pane") {
		return c.arg(0), nil
	}
	id := "%" + strings.TrimPrefix(c.flag.String("pane"), "%")
	if !tmux.IsPaneID(id) {
		return "", c.usageError("--pane takes a pane id such as %%17, not %q", c.flag.String("pane"))
	}
	c.Warnf("--pane is deprecated; give the pane or its worker as the target: %s %s", c.calledAs(), id)
	return id, nil
}

// target finds the command's target, in order to act on it.
func (c *call) target(ctx context.Context) (*pane.Target, error) {
	client, err := c.panes()
	if err != nil {
		return nil, err
	}
	return c.targetOf(ctx, client)
}

func (c *call) targetOf(ctx context.Context, client *pane.Client) (*pane.Target, error) {
	name, err := c.targetName()
	if err != nil {
		return nil, err
	}
	return client.Find(ctx, name)
}

// targetJSON starts the JSON of every command that has a target.
type targetJSON struct {
	PaneID    string   `json:"paneId"`
	Session   string   `json:"session"`
	WorkerID  *string  `json:"workerId"`  // null unless it was resolved as a worker
	PaneIndex *int     `json:"paneIndex"` // likewise
	Via       pane.Via `json:"resolvedVia"`
}

func newTargetJSON(t *pane.Target) targetJSON {
	j := targetJSON{PaneID: t.Pane.ID, Session: t.Pane.Session, Via: t.Via}
	if t.Worker != nil {
		j.WorkerID, j.PaneIndex = &t.Worker.ID, &t.Slot.Index
	}
	return j
}
