package agent

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/google/uuid"

	"devtool/internal/errs"
	"devtool/internal/store"
)

const (
	// keyVariable tells the hook which record its session was started for.
	keyVariable = "DEVTOOL_SESSION_KEY"
	// idWait is how long a new session may take to show its id before the next may start.
	idWait = 2 * time.Second
)

// NewSession names a session that is yet to be started in dir. The label may be empty.
func NewSession(runtime, label, dir string) Session {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil && dir != "" { // as the agent will record it
		dir = resolved
	}
	record := Record{Key: uuid.NewString(), Runtime: runtime, Label: label, Alias: Alias(label), Dir: dir}
	return finish([]Session{{Record: record, New: true}})[0]
}

// Reserve records a new session, so that its alias resolves before it has
// started. A second call for the same session changes nothing.
func (s *Sessions) Reserve(ctx context.Context, session Session) error {
	return s.update(ctx, func(state *records) error {
		if state.byKey(session.Key) != nil {
			return errUnchanged
		}
		if holder := state.first(func(r Record) bool { return r.Alias != "" && r.Alias == session.Alias }); holder != nil {
			if time.Since(holder.SeenAt) < soughtFor || s.Exists(Session{Record: *holder}) {
				return errs.Refusef("@%s already names a session", session.Alias).WithHint("resume that one, or choose another label")
			}
			holder.Alias = ""
		}
		state.add(session.Record)
		return nil
	})
}

// Exists reports whether the session is running or has files.
func (s *Sessions) Exists(session Session) bool {
	r, known := s.runtime(session.Runtime)
	if !known || session.State() == Active {
		return true
	}
	_, onDisk := r.locate(session)
	return onDisk
}

// Forget drops our record of a session. The runtime's files are not touched.
func (s *Sessions) Forget(ctx context.Context, key string) error {
	return s.update(ctx, func(state *records) error {
		state.Sessions = slices.DeleteFunc(state.Sessions, func(r Record) bool { return r.Key == key })
		return nil
	})
}

// Started records an agent that someone else has put in a pane. id may be "".
func (s *Sessions) Started(ctx context.Context, runtime, id, dir string, place Place) (Session, error) {
	session := NewSession(runtime, "", dir)
	session.Key, session.ID, session.New = cmp.Or(id, session.Key), id, false
	err := s.update(ctx, func(state *records) error {
		record := state.first(func(r Record) bool { return id != "" && r.ID == id })
		if record == nil {
			record = state.add(session.Record)
		}
		state.occupy(record, place)
		session.Record = *record
		return nil
	})
	return finish([]Session{session})[0], err
}

// occupy puts a session in a pane, which no other session can then be in.
func (r *records) occupy(record *Record, place Place) {
	for i := range r.Sessions {
		other := &r.Sessions[i]
		had := len(other.Places)
		other.Places = slices.DeleteFunc(other.Places, func(p Place) bool {
			if p.Pane == place.Pane { // a quick hook looks before the worker is registered
				place.Worker = cmp.Or(place.Worker, p.Worker)
			}
			return p.Pane == place.Pane || other == record && !running(p.Agent)
		})
		if other != record && len(other.Places) == 0 && had > 0 {
			other.Awaiting, other.Request = false, nil // its owner has moved on
		}
	}
	record.Places = append(record.Places, place)
}

// prepare checks that a session can be started or resumed, brings its id and
// folder up to date, and gives the runtime as that folder configures it.
func (s *Sessions) prepare(ctx context.Context, session *Session) (Runtime, error) {
	r, ok := s.runtime(session.Runtime)
	if !ok {
		return r, unknownRuntime(*session)
	}
	if !session.New {
		err := s.identify(ctx)
		if err == nil {
			*session, err = s.Current(*session)
		}
		if err == nil {
			err = r.checkWhole(*session)
		}
		if err != nil {
			return r, err
		}
		*session = s.Describe(*session)
	}
	if info, err := os.Stat(session.Dir); err != nil || !info.IsDir() {
		if session.New {
			return r, errs.Errorf("cannot start in %s: no such folder", session.Dir).WithHint("create it, or name another")
		}
		return r, errs.Refusef("the folder of session %s is gone: %s", session.Ref, cmp.Or(session.Dir, "none is recorded")).
			WithHint("a session runs only in its own folder; put that back")
	}
	return findIn(ctx, session.Dir, session.Runtime)
}

// OpenPane starts or resumes a session as a new worker. The place is the zero
// one if nothing was started.
func (s *Sessions) OpenPane(ctx context.Context, session *Session, prompt string) (Place, error) {
	r, err := s.prepare(ctx, session)
	if err != nil {
		return Place{}, err
	}
	launch := r.launch(r.forms.resume, session.ID, prompt)
	var seeking *sought
	if session.New {
		launch = r.launch(r.forms.start, session.Key, prompt)
	}
	if session.New && launch.SessionID == "" {
		// One at a time, so that a session's files have only one start to belong to.
		unlock, err := store.Lock(ctx, filepath.Join(s.dir, "start.lock"))
		if err != nil {
			return Place{}, err
		}
		defer unlock()
		seeking = r.seek(prompt)
	}
	if err := s.edit(ctx, session, func(record *Record) { record.ID, record.Sought = cmp.Or(record.ID, launch.SessionID), seeking }); err != nil {
		return Place{}, err
	}
	place, err := s.panes.Open(ctx, session.Ref, session.Dir, launch.Argv, append(r.environment(), keyVariable+"="+session.Key, headlessVariable+"="))
	if err != nil {
		return Place{}, err
	}
	place.Agent = place.Pane
	// It is running now: record that even after Ctrl-C.
	err = s.update(context.WithoutCancel(ctx), func(state *records) error {
		record := state.byKey(session.Key)
		if record == nil {
			return errUnchanged
		}
		if i := slices.IndexFunc(record.Places, func(p Place) bool { return p.Pane == place.Pane }); i >= 0 {
			place.Agent = record.Places[i].Agent // its hook was quicker
		} else {
			record.Awaiting, record.Request = false, nil
		}
		state.occupy(record, place)
		session.Record = *record
		return nil
	})
	if err == nil && seeking != nil {
		err = s.awaitID(ctx, session)
	}
	return place, err
}

func (s *Sessions) awaitID(ctx context.Context, session *Session) error {
	for deadline := time.Now().Add(idWait); session.ID == "" && time.Now().Before(deadline); time.Sleep(25 * time.Millisecond) {
		identifyErr := s.identify(ctx)
		current, err := s.Current(*session)
		if *session = current; identifyErr != nil || err != nil {
			return errors.Join(identifyErr, err)
		}
	}
	return nil
}
