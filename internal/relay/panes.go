package relay

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"devtool/internal/agent"
	"devtool/internal/config"
	"devtool/internal/pane"
	"devtool/internal/proc"
	"devtool/internal/tmux"
)

// OpenSessions gives the agent sessions, with their panes in the worker registry.
func OpenSessions(settings config.Settings, client *pane.Client) (*agent.Sessions, error) {
	return agent.Open(settings.Agent, panes{client, settings.Pane.Session})
}

// panes implements agent.Panes.
type panes struct {
	client  *pane.Client
	session string
}

// PlaceOf describes a live pane, which must have a mark.
func PlaceOf(p tmux.Pane, worker string) agent.Place {
	process, _ := proc.Find(p.PID)
	return agent.Place{Ref: tmux.Ref{Socket: p.Socket, ID: p.ID, Mark: p.Mark}, Worker: worker, Pane: process.ID}
}

func (p panes) Open(ctx context.Context, name, dir string, argv, env []string) (agent.Place, error) {
	spec := pane.Spec{ID: name, Session: p.session, Launch: tmux.Launch{Dir: dir, Env: env, Command: argv}}
	for n := 2; ; n++ {
		target, err := p.client.Spawn(ctx, spec)
		if err == nil {
			return PlaceOf(target.Pane, spec.ID), nil
		}
		if !errors.Is(err, pane.ErrExists) {
			return agent.Place{}, err
		}
		spec.ID = fmt.Sprintf("%s-%d", name, n)
	}
}

func (p panes) At(ctx context.Context, socket, paneID string) (agent.Place, error) {
	all, err := tmux.NewServer(socket).List(ctx)
	i := slices.IndexFunc(all, func(c tmux.Pane) bool { return c.ID == paneID && !c.Dead })
	if i < 0 {
		return agent.Place{}, errors.Join(pane.ErrStale, err)
	}
	found := all[i]
	if found.Mark == "" {
		if found, err = found.Marked(ctx); err != nil {
			return agent.Place{}, err
		}
	}
	workers, _ := p.client.Registry.Workers() // the name is a convenience
	for _, w := range workers {
		if w.Panes[0].Mark == found.Mark {
			return PlaceOf(found, w.ID), nil
		}
	}
	return PlaceOf(found, ""), nil
}

func (p panes) Worker(ctx context.Context, name string) (agent.Place, bool, error) {
	workers, err := p.client.Registry.Workers()
	// The resolver would also take a tmux session's name, and whatever pane is active there.
	i := slices.IndexFunc(workers, func(w *pane.Worker) bool { return w.ID == name })
	if alike := slices.DeleteFunc(slices.Clone(workers), func(w *pane.Worker) bool { return !strings.EqualFold(w.ID, name) }); i < 0 && len(alike) == 1 {
		i = slices.Index(workers, alike[0])
	}
	if i < 0 {
		return agent.Place{}, false, err
	}
	target, err := p.client.Find(ctx, workers[i].ID)
	if err == nil {
		err = target.Check(ctx)
	}
	if errors.Is(err, pane.ErrStale) {
		return agent.Place{}, false, nil
	}
	if err != nil {
		return agent.Place{}, false, err
	}
	return PlaceOf(target.Pane, workers[i].ID), true, nil
}
