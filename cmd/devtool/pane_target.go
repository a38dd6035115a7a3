package main

import (
	"context"
	"slices"
	"strings"

	"devtool/internal/pane"
	"devtool/internal/tmux"
)

// applyPaneFlag puts the pane of the old --pane in the target's place. The
// target may be left out; one that is given must exist, lest it be the first
// word of a command.
func applyPaneFlag(ctx context.Context, c *call, least int) error {
	id := "%" + strings.TrimPrefix(c.flag.String("pane"), "%")
	if !tmux.IsPaneID(id) {
		return c.UsageError("--pane takes a pane id such as %%17, not %q", c.flag.String("pane"))
	}
	c.Warnf("--pane is deprecated; give the pane or its worker as the target: %s %s", c.CalledAs(), id)
	if c.Command.Name == "send" && !c.flag.IsSet("file") && !c.flag.IsSet("key") {
		least++
	}
	if len(c.Args) < least || c.Dash == 0 {
		c.Args = slices.Insert(c.Args, 0, id)
		if c.Dash >= 0 {
			c.Dash++
		}
		return nil
	}
	client, err := c.app.Panes(paneOptions(c))
	if err == nil {
		_, err = client.Resolve(ctx, c.Args[0])
	}
	c.Args[0] = id
	return err
}

// findTarget finds the command's target, in order to act on it.
func findTarget(ctx context.Context, c *call) (*pane.Target, error) {
	client, err := c.app.Panes(paneOptions(c))
	if err != nil {
		return nil, err
	}
	return client.Find(ctx, c.Arg(0))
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
		j.WorkerID = &t.Worker.ID
		j.PaneIndex = &t.Slot.Index
	}
	return j
}
