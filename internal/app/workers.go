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
		return w.startPanes(ctx, client, id, spec)
	}
	if target == nil {
		return err
	}
	events.Notef("Started worker %s.", target)
	_, insideTmux := tmux.Enclosing()
	if !insideTmux {
		events.Hintf("see it with `tmux attach -t %s`", target.Pane.ID)
	}
	return errors.Join(err, w.startPanes(ctx, client, id, spec))
}

// runThenStay runs $1 and leaves a shell, so that a crash can be read and the command run again.
// The trap keeps Ctrl-C from ending the pane with the command.
const runThenStay = `trap : INT; sh -c "$1"; printf '\n[ended with status %s]\n' "$?"; exec "${SHELL:-sh}"`

// startPanes starts those of the spec's further panes that the worker lacks.
func (w worktreeWorkers) startPanes(ctx context.Context, client *pane.Client, id string, spec worktree.WorkerSpec) error {
	var splits []pane.NamedSplit
	for _, declared := range spec.Panes {
		launch := tmux.Launch{Dir: spec.Path, Env: spec.Env}
		if declared.Run != "" {
			launch.Command = []string{"/bin/sh", "-c", runThenStay, "sh", declared.Run}
		}
		splits = append(splits, pane.NamedSplit{Name: declared.Name, Launch: launch})
	}
	started, err := client.AddMissingSplits(ctx, id, splits)
	for _, target := range started {
		w.app.Events.Notef("Started %s in %s.", target.Slot.Name, target.Name)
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
