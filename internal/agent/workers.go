package agent

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"devtool/internal/pane"
	"devtool/internal/proc"
	"devtool/internal/tmux"
)

// placeOf describes a live pane, which must have a mark. It has no Agent yet.
func placeOf(p tmux.Pane, worker string) Place {
	process, _ := proc.Find(p.PID)
	return Place{Ref: tmux.Ref{Socket: p.Socket, ID: p.ID, Mark: p.Mark}, Worker: worker, Pane: process.ID}
}

// placeOfPane describes a live pane of the server at socket, and marks it if need be.
func (s *Sessions) placeOfPane(ctx context.Context, socket, paneID string) (Place, error) {
	all, err := tmux.NewServer(socket).List(ctx)
	i := slices.IndexFunc(all, func(p tmux.Pane) bool { return p.ID == paneID && !p.Dead })
	if i < 0 {
		return Place{}, errors.Join(pane.ErrStale, err)
	}
	found := all[i]
	if found.Mark == "" {
		found, err = found.Marked(ctx)
		if err != nil {
			return Place{}, err
		}
	}
	workers, _ := s.panes.Registry.Workers() // the name is a convenience
	for _, w := range workers {
		if w.Panes[0].Mark == found.Mark {
			return placeOf(found, w.ID), nil
		}
	}
	return placeOf(found, ""), nil
}

// placeOfWorker describes a worker's pane, if it has a live one.
func (s *Sessions) placeOfWorker(ctx context.Context, name string) (place Place, live bool, err error) {
	// The resolver alone would also take a tmux session's name, and whatever pane is active there.
	workers, err := s.panes.Registry.Workers()
	worker := workerNamed(workers, name)
	if worker == nil {
		return Place{}, false, err
	}
	target, err := s.panes.Find(ctx, worker.ID)
	if err == nil {
		err = target.Check(ctx)
	}
	if errors.Is(err, pane.ErrStale) {
		return Place{}, false, nil
	}
	if err != nil {
		return Place{}, false, err
	}
	return placeOf(target.Pane, worker.ID), true, nil
}

// workerNamed takes the exact name, or else the only one that differs in case. It may give nil.
func workerNamed(workers []*pane.Worker, name string) *pane.Worker {
	var alike []*pane.Worker
	for _, w := range workers {
		if w.ID == name {
			return w
		}
		if strings.EqualFold(w.ID, name) {
			alike = append(alike, w)
		}
	}
	if len(alike) == 1 {
		return alike[0]
	}
	return nil
}

// ofWorker finds the session in a worker's pane or, once that is gone, the last one it held.
func (s *Sessions) ofWorker(ctx context.Context, name string, known []Session) (Session, bool, error) {
	place, live, err := s.placeOfWorker(ctx, name)
	if err != nil {
		return Session{}, false, err
	}
	if !live {
		session, found := firstSeenIn(known, func(p Place) bool { return p.Worker != "" && strings.EqualFold(p.Worker, name) })
		return session, found, nil
	}
	if session, ok := firstSeenIn(known, func(p Place) bool { return p.Pane == place.Pane && p.Staleness() == Usable }); ok {
		return session, true, nil
	}
	for _, r := range s.runtimes { // an agent that has no hook of ours
		if process, ok := r.inForeground(place); ok {
			place.Agent = process.ID
			session, err := s.recordFound(ctx, r.Name, sessionIDIn(process.Args), place)
			return session, true, err
		}
	}
	session, found := firstSeenIn(known, func(p Place) bool { return p.Pane == place.Pane })
	return session, found, nil
}

// firstSeenIn is the first of sessions to have a place that matches.
func firstSeenIn(sessions []Session, match func(Place) bool) (Session, bool) {
	for _, session := range sessions {
		if slices.ContainsFunc(session.Places, match) {
			return session, true
		}
	}
	return Session{}, false
}

// recordFound records an agent that someone else has put in a pane. id may be "".
func (s *Sessions) recordFound(ctx context.Context, runtime, id string, place Place) (Session, error) {
	found := Record{Key: cmp.Or(id, uuid.NewString()), ID: id, Runtime: runtime}
	err := s.update(ctx, func(state *records) error {
		record := state.first(func(r Record) bool { return id != "" && r.ID == id })
		if record == nil {
			record = state.add(found)
		}
		state.occupy(record, place)
		found = *record
		return nil
	})
	return withRef(Session{Record: found}), err
}

// sessionIDIn finds the session that an agent's arguments tell it to run, or "".
func sessionIDIn(args []string) string {
	for i, arg := range args {
		flag, id, joined := strings.Cut(arg, "=")
		if !joined && i+1 < len(args) {
			id = args[i+1]
		}
		if slices.Contains([]string{"--session-id", "--resume", "resume"}, flag) && uuid.Validate(id) == nil {
			return id
		}
	}
	return ""
}
