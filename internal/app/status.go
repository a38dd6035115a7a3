package app

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"

	"devtool/internal/agent"
	"devtool/internal/status"
	"devtool/worktree"
)

// Status asks each tool. gaps says what could not be read: the rest is still worth showing.
func (a *App) Status(ctx context.Context) (report status.Report, gaps []string, err error) {
	repo, cfg, err := a.Project(ctx)
	if err != nil {
		return report, nil, err
	}
	// No workers, which spares tmux a second look: status needs more of them than a listing has.
	project, err := worktree.New(ctx, a.Dir, repo, cfg, worktree.Options{})
	if err != nil {
		return report, nil, err
	}
	listings, err := project.List(ctx)
	if err != nil {
		return report, nil, err
	}
	noteGap := func(what string, err error) {
		if err != nil {
			gaps = append(gaps, fmt.Sprintf("cannot read %s: %v", what, err))
		}
	}
	worktrees := make([]status.Worktree, len(listings))
	teamRoots := []string{repo.Root}
	var group sync.WaitGroup
	for i, l := range listings {
		group.Go(func() { worktrees[i] = statusOfWorktree(ctx, l) })
		if l.Error != "" {
			gaps = append(gaps, fmt.Sprintf("cannot read %s: %s", l.Path, l.Error))
		}
		if l.Main {
			teamRoots = append(teamRoots, l.Path)
		}
	}
	workers, err := a.statusOfWorkers(ctx)
	noteGap("the workers", err)
	sessions, err := a.statusOfSessions(ctx)
	noteGap("the agent sessions", err)
	group.Wait()

	report = status.Join(worktrees, workers, sessions)
	report.Teams, err = status.ReadTeams(teamRoots...)
	noteGap("the team's notes", err)
	return report, gaps, ctx.Err()
}

func statusOfWorktree(ctx context.Context, l worktree.Listing) status.Worktree {
	w := status.Worktree{
		Path: l.Path, Branch: l.Branch, Issue: l.Issue, Current: l.Current,
		State: WorktreeState(l), Dirty: l.Dirty, Ahead: l.Ahead, Behind: l.Behind,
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

// WorktreeState words a worktree's state, as in "dirty,merged".
func WorktreeState(l worktree.Listing) string {
	var states []string
	for _, state := range []struct {
		word string
		is   bool
	}{{"missing", l.Missing}, {"unreadable", l.Error != ""}, {"dirty", l.Dirty}, {"merged", l.Merged}} {
		if state.is {
			states = append(states, state.word)
		}
	}
	return cmp.Or(strings.Join(states, ","), "clean")
}

func (a *App) statusOfWorkers(ctx context.Context) (workers []status.Worker, err error) {
	client, err := a.Panes(PaneOptions{})
	if err != nil {
		return nil, err
	}
	listings, err := client.List(ctx)
	for _, l := range listings {
		worker := status.Worker{ID: l.ID, Activity: l.Activity, NeedsInput: l.NeedsInput, Folder: l.Worktree}
		if l.Dialog != nil {
			worker.Question = l.Dialog.Title
		}
		workers = append(workers, worker)
	}
	return workers, err
}

// statusOfSessions gives the sessions that are running or await a reply.
func (a *App) statusOfSessions(ctx context.Context) (current []status.Session, err error) {
	sessions, err := a.Sessions(ctx, PaneOptions{})
	if err != nil {
		return nil, err
	}
	known, err := sessions.Known()
	for _, session := range known {
		row := session.Row()
		if row.State == agent.Running || row.AwaitsInput {
			current = append(current, status.Session{
				Ref: row.Ref, Runtime: row.Runtime, State: row.State, NeedsInput: row.AwaitsInput, Worker: row.Worker, Folder: row.Folder,
			})
		}
	}
	return current, err
}
