package main

import (
	"context"
	"fmt"
	"sync"

	"devtool/internal/agent"
	"devtool/internal/status"
	"devtool/worktree"
)

// status asks each tool. gaps says what could not be read: the rest is still worth showing.
func (c *call) status(ctx context.Context) (report status.Report, gaps []string, err error) {
	repo, cfg, err := c.app.Project(ctx)
	if err != nil {
		return report, nil, err
	}
	project, err := worktree.Open(ctx, repo, cfg, c.Terminal, worktree.Tools{Workers: unlistedWorkers{}})
	if err != nil {
		return report, nil, err
	}
	listings, err := project.List(ctx)
	if err != nil {
		return report, nil, err
	}
	note := func(what string, err error) {
		if err != nil {
			gaps = append(gaps, fmt.Sprintf("cannot read %s: %v", what, err))
		}
	}
	worktrees, roots := make([]status.Worktree, len(listings)), []string{repo.Root}
	var group sync.WaitGroup
	for i, l := range listings {
		group.Go(func() { worktrees[i] = statusOfWorktree(ctx, l) })
		if l.Error != "" {
			gaps = append(gaps, fmt.Sprintf("cannot read %s: %s", l.Path, l.Error))
		}
		if l.Main {
			roots = append(roots, l.Path)
		}
	}
	workers, err := c.statusOfWorkers(ctx)
	note("the workers", err)
	sessions, err := c.statusOfSessions(ctx)
	note("the agent sessions", err)
	group.Wait()

	report = status.Join(worktrees, workers, sessions)
	report.Teams, err = status.ReadTeams(roots...)
	note("the team's notes", err)
	return report, gaps, ctx.Err()
}

// unlistedWorkers spares tmux a second survey: status needs more of the workers than a listing has.
type unlistedWorkers struct{ worktree.Workers }

func (unlistedWorkers) ByFolder(context.Context) (map[string]worktree.Worker, error) { return nil, nil }

func statusOfWorktree(ctx context.Context, l worktree.Listing) status.Worktree {
	w := status.Worktree{
		Path: l.Path, Branch: l.Branch, Issue: l.Issue, Current: l.Current,
		State: worktreeState(l), Dirty: l.Dirty, Ahead: l.Ahead, Behind: l.Behind,
	}
	if !l.Missing {
		fault, err := redactionFault(ctx, l.Path)
		if err != nil {
			fault = err.Error()
		}
		w.Redaction = status.Redaction{Live: fault == "", Fault: fault}
	}
	return w
}

func (c *call) statusOfWorkers(ctx context.Context) (workers []status.Worker, err error) {
	client, err := c.app.Panes(paneOptions(c))
	if err != nil {
		return nil, err
	}
	listings, err := client.List(ctx)
	for _, l := range listings {
		worker := status.Worker{ID: l.ID, State: string(l.Activity), NeedsInput: l.NeedsInput, Folder: l.Worktree}
		if l.Dialog != nil {
			worker.Question = l.Dialog.Title
		}
		workers = append(workers, worker)
	}
	return workers, err
}

func (c *call) statusOfSessions(ctx context.Context) (open []status.Session, err error) {
	sessions, err := c.app.Sessions(ctx, paneOptions(c))
	if err != nil {
		return nil, err
	}
	known, err := sessions.Known()
	for _, session := range known {
		if row := session.Row(); row.State == agent.Running || row.AwaitsInput {
			open = append(open, status.Session{
				Ref: row.Ref, Runtime: row.Runtime, State: string(row.State), NeedsInput: row.AwaitsInput, Worker: row.Worker, Folder: row.Folder,
			})
		}
	}
	return open, err
}
