package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"devtool/internal/agent"
	"devtool/internal/config"
	"devtool/internal/pane"
	"devtool/internal/run"
	"devtool/internal/tmux"
	"devtool/worktree"
)

// worktreeWorkers gives the worktree tool the pane tool's workers.
type worktreeWorkers struct {
	app *App
	cfg *config.Config
}

// workersForWorktrees starts, lists and closes the workers of worktrees.
func (a *App) workersForWorktrees(cfg *config.Config) worktree.Workers {
	return worktreeWorkers{a, cfg}
}

func (w worktreeWorkers) Start(ctx context.Context, spec worktree.WorkerSpec) error {
	client, err := w.app.panesWith(w.cfg.Pane, PaneOptions{})
	if err != nil {
		return err
	}
	known, err := client.Registry.Workers()
	if err != nil {
		return err
	}
	id := workerName(spec, known)
	target, err := w.spawn(ctx, client, id, spec)
	events := w.app.Events
	if errors.Is(err, pane.ErrExists) {
		events.Notef("Worker %s is running already.", id)
		if spec.Agent != "" {
			events.Hintf("no %s was started; for a new one, first run `devtool pane kill %s`", spec.Agent, run.Quote(id))
		}
		return nil
	}
	if target == nil {
		return err
	}
	events.Notef("Started worker %s.", target)
	_, insideTmux := tmux.Enclosing()
	if !insideTmux {
		events.Hintf("see it with `tmux attach -t %s`", target.Pane.ID)
	}
	return err
}

// spawn runs the spec's agent, or a shell. The target is nil if nothing was started.
func (w worktreeWorkers) spawn(ctx context.Context, client *pane.Client, id string, spec worktree.WorkerSpec) (*pane.Target, error) {
	worker := pane.Spec{
		ID:     id,
		Launch: tmux.Launch{Dir: spec.Path, Env: spec.Env},
		Labels: pane.Labels{Worktree: spec.Path, TaskID: spec.Task, RepoPath: spec.RepoPath},
	}
	if spec.Agent == "" {
		return client.Spawn(ctx, worker)
	}
	runtime, err := agent.FindInstalled(w.cfg, spec.Agent)
	if err != nil {
		return nil, err
	}
	sessions, err := agent.Open(w.cfg.Agent, client)
	if err != nil {
		return nil, err
	}
	return sessions.StartWorker(ctx, runtime, spec.Prompt, worker)
}

// workerName is {repo}-{issue}, with a number after it if a clone of the same
// name has that worker. Within its own repository the issue addresses either.
func workerName(spec worktree.WorkerSpec, known []*pane.Worker) string {
	for _, worker := range known {
		if worker.Worktree == spec.Path && worker.TaskID == spec.Task {
			return worker.ID
		}
	}
	// A worker's name has no colon, and does not start like a pane id or a flag.
	first := strings.TrimLeft(strings.ReplaceAll(spec.Repo, ":", "-")+"-"+spec.Task, "%- ")
	id := first
	for n := 2; slices.ContainsFunc(known, func(w *pane.Worker) bool { return w.ID == id }); n++ {
		id = fmt.Sprintf("%s-%d", first, n)
	}
	return id
}

func (w worktreeWorkers) ByFolder(ctx context.Context) (map[string]worktree.Worker, error) {
	client, err := w.app.Panes(PaneOptions{})
	if err != nil {
		return nil, err
	}
	listings, err := client.List(ctx)
	workers := map[string]worktree.Worker{}
	for _, l := range listings {
		if earlier, ok := workers[l.Worktree]; !ok || earlier.State == string(pane.Orphaned) {
			workers[l.Worktree] = worktree.Worker{ID: l.ID, State: string(l.Activity)}
		}
	}
	return workers, err
}

func (w worktreeWorkers) Close(ctx context.Context, paths []string) error {
	client, err := w.app.Panes(PaneOptions{})
	if err != nil {
		return err
	}
	known, err := client.Registry.Workers()
	for _, worker := range ownWorkerLast(known) {
		if !slices.Contains(paths, worker.Worktree) {
			continue
		}
		_, killErr := client.Kill(ctx, worker.ID, nil)
		if !errors.Is(killErr, pane.ErrUnknown) {
			err = errors.Join(err, killErr)
		}
	}
	return err
}

// ownWorkerLast orders workers for closing: the one that we run in takes us with it.
func ownWorkerLast(workers []*pane.Worker) []*pane.Worker {
	self, _ := tmux.Enclosing()
	var others, own []*pane.Worker
	for _, worker := range workers {
		if slices.ContainsFunc(worker.Panes, func(slot pane.Slot) bool { return slot.PaneID == self.ID }) {
			own = append(own, worker)
		} else {
			others = append(others, worker)
		}
	}
	return append(others, own...)
}
