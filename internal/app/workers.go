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
	"devtool/internal/relay"
	"devtool/internal/run"
	"devtool/internal/tmux"
	"devtool/worktree"
)

// worktreeWorkers gives the worktree tool the pane tool's workers.
type worktreeWorkers struct {
	app *App
	cfg *config.Config
}

// WorktreeWorkers starts, lists and closes the workers of worktrees.
func (a *App) WorktreeWorkers(cfg *config.Config) worktree.Workers { return worktreeWorkers{a, cfg} }

func (w worktreeWorkers) Start(ctx context.Context, spec worktree.WorkerSpec) error {
	client, err := w.app.Panes(PaneOptions{})
	if err != nil {
		return err
	}
	known, err := client.Registry.Workers()
	if err != nil {
		return err
	}
	id := workerName(spec, known)
	var launch agent.Launch // without an agent, tmux starts a shell
	if spec.Agent != "" {
		runtime, err := InstalledAgent(w.cfg, spec.Agent)
		if err != nil {
			return err
		}
		launch = runtime.Start(spec.Prompt)
	}
	target, err := client.Spawn(ctx, pane.Spec{
		ID: id, Session: w.cfg.Pane.Session, Launch: tmux.Launch{Dir: spec.Path, Env: spec.Env, Command: launch.Argv},
		Labels: pane.Labels{Worktree: spec.Path, TaskID: spec.Task, RepoPath: spec.RepoPath},
	})
	if errors.Is(err, pane.ErrExists) {
		w.app.Events.Notef("Worker %s is running already.", id)
		if spec.Agent != "" {
			w.app.Events.Hintf("no %s was started; for a new one, first run `devtool pane kill %s`", spec.Agent, run.Quote(id))
		}
		return nil
	}
	if err != nil {
		return err
	}
	w.app.Events.Notef("Started worker %s.", target)
	if _, inside := tmux.Enclosing(); !inside {
		w.app.Events.Hintf("see it with `tmux attach -t %s`", target.Pane.ID)
	}
	if spec.Agent == "" {
		return nil
	}
	// So that `agent list` and the relay know it even without the agent's hook.
	sessions, err := relay.OpenSessions(w.cfg.Settings, client)
	if err == nil {
		place := relay.PlaceOf(target.Pane, id)
		place.Agent = place.Pane
		_, err = sessions.Started(ctx, spec.Agent, launch.SessionID, spec.Path, place)
	}
	return err
}

// workerName is {repo}-{issue}, with a number after it if a clone of the same
// name has that worker. Within its own repository the issue addresses either.
func workerName(spec worktree.WorkerSpec, known []*pane.Worker) string {
	if i := slices.IndexFunc(known, func(w *pane.Worker) bool { return w.Worktree == spec.Path && w.TaskID == spec.Task }); i >= 0 {
		return known[i].ID
	}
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
			workers[l.Worktree] = worktree.Worker{ID: l.ID, State: string(l.State)}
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
	// The worker that we run in takes us with it, so it goes last.
	self, _ := tmux.Enclosing()
	for _, ours := range []bool{false, true} {
		for _, worker := range known {
			holdsUs := slices.ContainsFunc(worker.Panes, func(slot pane.Slot) bool { return slot.PaneID == self.ID })
			if holdsUs == ours && slices.Contains(paths, worker.Worktree) {
				if _, killErr := client.Kill(ctx, worker.ID, nil); !errors.Is(killErr, pane.ErrUnknown) {
					err = errors.Join(err, killErr)
				}
			}
		}
	}
	return err
}
