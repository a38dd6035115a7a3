package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"devtool/internal/agent"
	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/pane"
	"devtool/internal/status"
	"devtool/worktree"
)

// gapList says what could not be read: the rest is still worth showing.
type gapList []string

func (g *gapList) note(what string, err error) {
	if err != nil {
		*g = append(*g, fmt.Sprintf("cannot read %s: %v", what, err))
	}
}

// Status asks each tool about the current repository. With pulls, it asks GitHub too. It also returns what could not be read.
func (a *App) Status(ctx context.Context, pulls bool) (status.Report, []string, error) {
	repo, err := a.Repo(ctx)
	if errors.Is(err, git.ErrNoRepo) {
		err = errs.Errorf("%w", err).WithHint("run it in one, or pass --all to see every repository")
	}
	if err != nil {
		return status.Report{}, nil, err
	}
	var gaps gapList
	worktrees, err := a.statusOfWorktrees(ctx, pulls, &gaps)
	if err != nil {
		return status.Report{}, nil, err
	}
	workers, sessions := a.statusOfWorkers(ctx, &gaps)
	report := status.Join(worktrees, workers, sessions, status.OneRepository)
	mainRoot, err := repo.MainRoot(ctx)
	if err == nil {
		report.Teams, err = status.ReadTeams(repo.Root, mainRoot)
	}
	gaps.note("the team's notes", err)
	maskTeamLogs(ctx, report.Teams, cmp.Or(repo.Root, mainRoot))
	return report, gaps, ctx.Err()
}

func maskTeamLogs(ctx context.Context, teams []status.Team, dir string) {
	rules := redactors{}
	for _, team := range teams {
		for i, entry := range team.Log {
			team.Log[i].Title = rules.mask(ctx, dir, entry.Title)
		}
	}
}

// statusOfWorktrees describes the worktrees of the app's repository, without their workers.
func (a *App) statusOfWorktrees(ctx context.Context, pulls bool, gaps *gapList) ([]status.Worktree, error) {
	repo, cfg, err := a.Project(ctx)
	if err != nil {
		return nil, err
	}
	// No workers, which spares tmux a second look: status needs more of them than a listing has.
	project, err := worktree.New(ctx, a.Dir, repo, cfg, worktree.Options{Events: func(event worktree.Event) {
		if warning, ok := event.(worktree.Warning); ok {
			*gaps = append(*gaps, warning.Text)
		}
	}})
	if err != nil {
		return nil, err
	}
	mainRoot, err := project.Path(ctx, "")
	if err != nil {
		return nil, err
	}
	listings, err := project.List(ctx)
	if err != nil {
		return nil, err
	}
	if pulls {
		gaps.note("the pull requests", project.AddPullRequests(ctx, listings))
	}
	worktrees := make([]status.Worktree, len(listings))
	var group sync.WaitGroup
	for i, l := range listings {
		group.Go(func() {
			worktrees[i] = statusOfWorktree(ctx, l)
			worktrees[i].Repository = mainRoot
		})
		if l.Error != "" {
			gaps.note(l.Path, errors.New(l.Error))
		}
	}
	group.Wait()
	return worktrees, nil
}

func statusOfWorktree(ctx context.Context, l worktree.Listing) status.Worktree {
	w := status.Worktree{
		Path: l.Path, Branch: l.Branch, Issue: l.Issue, Current: l.Current,
		State: WorktreeState(l), Dirty: l.Dirty, Ahead: l.Ahead, Behind: l.Behind,
		Readiness: l.Readiness, PullRequest: l.PullRequest,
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

// statusOfWorkers gives every worker, and the sessions that are running or await a reply.
func (a *App) statusOfWorkers(ctx context.Context, gaps *gapList) (workers []status.Worker, current []status.Session) {
	client, err := a.Panes(PaneOptions{})
	if err != nil {
		gaps.note("the workers", err)
		return nil, nil
	}
	listings, err := client.List(ctx)
	gaps.note("the workers", err)
	var known []agent.Session
	sessions, err := agent.Open(config.Agent{}, client) // their records need no settings
	if err == nil {
		known, err = sessions.Known()
	}
	gaps.note("the agent sessions", err)

	rules := redactors{}
	for _, l := range listings {
		worker := statusOfWorker(l, known)
		worker.Question = rules.mask(ctx, worker.Folder, worker.Question)
		workers = append(workers, worker)
	}
	for _, row := range sessions.RowsBeside(ctx, listings, known) {
		if row.State == agent.Running || row.AwaitsInput {
			current = append(current, status.Session{
				Ref: row.Ref, Runtime: row.Runtime, State: row.State, NeedsInput: row.AwaitsInput, Worker: row.Worker, Folder: row.Folder,
				Progress: status.Progress{Phase: row.Phase, WaitingFor: row.WaitingFor, WaitingSince: row.WaitingSince},
			})
		}
	}
	return workers, current
}

func statusOfWorker(l pane.Listing, known []agent.Session) status.Worker {
	worker := status.Worker{
		ID: l.ID, Activity: l.Activity, NeedsInput: l.NeedsInput, Folder: l.Worktree,
		Progress: status.Progress{Phase: l.Phase, WaitingFor: l.WaitingFor, WaitingSince: l.WaitingSince.UTC()},
	}
	if l.Dialog != nil {
		worker.Question = l.Dialog.Title
	}
	if session, found := agent.HeldBy(l, known); found {
		worker.Session = session.Ref
		worker.Runtime = session.Runtime
		worker.Folder = cmp.Or(worker.Folder, session.Dir)
	}
	return worker
}
