package main

import (
	"context"
	"strconv"
	"strings"

	"devtool/internal/cmdline"
	"devtool/internal/pane"
	"devtool/internal/ui"
)

func paneWorkersCommand() *cmdline.Command {
	return &cmdline.Command{
		Name:        "workers",
		Aliases:     []string{"list"},
		Usage:       "List the workers and their state",
		Description: stateHelp + cmdline.Examples("devtool pane workers", "devtool pane workers --json"),
		Flags:       paneFlags(jsonFlag()),
		Action:      paneAction(0, 0, listWorkers),
	}
}

type workerJSON struct {
	ID      string `json:"id"`
	PaneID  string `json:"paneId"`
	Session string `json:"session"`
	paneStatusJSON
	SubPanes  []subPaneJSON `json:"subPanes"`
	Worktree  string        `json:"worktree,omitempty"`
	TaskID    string        `json:"taskId,omitempty"`
	RepoPath  string        `json:"repoPath,omitempty"`
	StartedAt string        `json:"startedAt,omitempty"`
}

type subPaneJSON struct {
	Address string `json:"address"`
	PaneID  string `json:"paneId"`
}

func newWorkerJSON(l pane.Listing) workerJSON {
	j := workerJSON{
		ID: l.ID, PaneID: l.Panes[0].PaneID, Session: l.Session, paneStatusJSON: newPaneStatusJSON(l.Status),
		SubPanes: []subPaneJSON{}, Worktree: l.Worktree, TaskID: l.TaskID, RepoPath: l.RepoPath, StartedAt: l.StartedAt,
	}
	for _, slot := range l.Panes[1:] {
		j.SubPanes = append(j.SubPanes, subPaneJSON{l.Address(slot.Index), slot.PaneID})
	}
	return j
}

func listWorkers(ctx context.Context, c *call) error {
	client, err := c.app.Panes(paneOptions(c))
	if err != nil {
		return err
	}
	listings, err := client.List(ctx)
	if err != nil {
		return err
	}
	if c.flag.Bool("json") {
		workers := []workerJSON{}
		for _, l := range listings {
			workers = append(workers, newWorkerJSON(l))
		}
		return ui.WriteJSON(c.Out, struct {
			Workers []workerJSON `json:"workers"`
		}{workers})
	}
	if len(listings) == 0 {
		c.Err.Printf("No workers. Start one with '%s spawn ID'.\n", client.CalledAs)
		return nil
	}
	rows := [][]string{{"WORKER", "STATE", "PROGRAM", "ACTIVITY", "SESSION", "PANES"}}
	for _, l := range listings {
		panes := []string{l.Panes[0].PaneID}
		for _, slot := range l.Panes[1:] {
			panes = append(panes, ":"+strconv.Itoa(slot.Index)+"="+slot.PaneID)
		}
		program, activity := "-", "-"
		if l.Activity != pane.Orphaned {
			program, activity = l.Foreground.Name(), sinceActivity(l.Status)
		}
		rows = append(rows, []string{l.ID, string(l.Phase), program, activity, l.Session, strings.Join(panes, " ")})
	}
	c.Out.FittedTable(rows, ui.Fit{Whole: []string{"STATE"}})
	return nil
}
