package app

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"devtool/internal/agent"
	"devtool/internal/config"
	"devtool/internal/errs"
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
		return errors.Join(w.explainNotStarted(id, spec), w.startPanes(ctx, client, id, spec))
	}
	if target == nil {
		return err
	}
	events.Notef("Started worker %s.", target)
	_, insideTmux := tmux.Enclosing()
	if !insideTmux && !spec.AsBefore {
		events.Hintf("see it with `devtool pane focus %s`", run.Quote(id))
	}
	return errors.Join(err, w.startPanes(ctx, client, id, spec))
}

// explainNotStarted fails when a prompt would be dropped in silence.
func (w worktreeWorkers) explainNotStarted(id string, spec worktree.WorkerSpec) error {
	if spec.OwnPrompt != "" {
		return errs.Refusef("the prompt was not sent, as %s is running already", id).WithHint("send it with `devtool pane send %s TEXT`", run.Quote(id))
	}
	if spec.Agent != "" {
		w.app.Events.Hintf("no %s was started; for a new one, first run `devtool pane kill %s`", spec.Agent, run.Quote(id))
	}
	return nil
}

// runThenStay runs $1 and leaves a shell, so that a crash can be read and the command run again.
// The trap keeps Ctrl-C from ending the pane with the command.
const runThenStay = `trap : INT; sh -c "$1"; printf '\n[ended with status %s]\n' "$?"; exec "${SHELL:-sh}"`

func declaredSplits(spec worktree.WorkerSpec) (splits []pane.NamedSplit) {
	for _, declared := range spec.Panes {
		launch := tmux.Launch{Dir: spec.Path, Env: spec.Env}
		if declared.Run != "" {
			launch.Command = []string{"/bin/sh", "-c", runThenStay, "sh", declared.Run}
		}
		splits = append(splits, pane.NamedSplit{Name: declared.Name, Launch: launch})
	}
	return splits
}

// startPanes starts those of the spec's further panes that the worker lacks.
func (w worktreeWorkers) startPanes(ctx context.Context, client *pane.Client, id string, spec worktree.WorkerSpec) error {
	started, err := client.AddMissingSplits(ctx, id, declaredSplits(spec))
	for _, target := range started {
		w.app.Events.Notef("Started %s in %s.", target.Slot.Name, target.Name)
	}
	return err
}

// spawn continues the conversation that the worker lost, or else runs the spec's agent, or a shell.
// The target is nil if nothing was started.
func (w worktreeWorkers) spawn(ctx context.Context, client *pane.Client, id string, spec worktree.WorkerSpec) (*pane.Target, error) {
	worker := pane.Spec{
		ID:     id,
		Launch: tmux.Launch{Dir: spec.Path, Env: spec.Env},
		Labels: pane.Labels{Worktree: spec.Path, TaskID: spec.Task, RepoPath: spec.RepoPath},
	}
	revive := func(ctx context.Context, worker pane.Spec) (*pane.Target, error) {
		return client.Revive(ctx, worker, declaredSplits(spec))
	}
	sessions, err := agent.Open(w.cfg.Agent, client)
	if err != nil {
		return nil, err
	}
	last, err := lostSession(ctx, client, sessions, id)
	if err != nil {
		return nil, err
	}
	if spec.AsBefore {
		spec.Agent = last.Runtime
	}
	if spec.Agent == "" {
		return revive(ctx, worker)
	}
	if last.Runtime == spec.Agent {
		target, err := sessions.ResumeWorker(ctx, last, spec.OwnPrompt, worker, revive)
		if target != nil {
			w.app.Events.Notef("Resumed %s session %s.", last.Runtime, last.Ref)
		}
		if !errors.Is(err, agent.ErrNoFiles) {
			return target, err
		}
		w.app.Events.Warnf("%v, so a new one is started", err)
	}
	runtime, err := agent.FindInstalled(w.cfg, spec.Agent)
	if err != nil {
		return nil, err
	}
	return sessions.StartWorker(ctx, runtime, spec.Prompt, worker, revive)
}

// lostSession is the one that the worker's pane held before it went, or the zero one.
func lostSession(ctx context.Context, client *pane.Client, sessions *agent.Sessions, id string) (agent.Session, error) {
	listings, err := client.List(ctx)
	i := slices.IndexFunc(listings, func(l pane.Listing) bool { return l.ID == id })
	switch {
	case i < 0:
		return agent.Session{}, err
	case listings[i].Activity != pane.Orphaned:
		return agent.Session{}, pane.ErrExists
	}
	session, _, err := sessions.LastIn(listings[i].Worker)
	return session, err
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
			workers[l.Worktree] = worktreeWorker(l)
		}
	}
	return workers, err
}
