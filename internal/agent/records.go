package agent

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"slices"
	"time"

	"devtool/internal/store"
)

// records is sessions.json. It is read afresh for every operation, because
// hooks write to it from other processes at any time.
type records struct {
	Sessions []Record `json:"sessions"`
}

func (s *Sessions) file() store.File[records] {
	return store.File[records]{Path: filepath.Join(s.dir, "sessions.json"), Version: 1}
}

func (r *records) sessions() []Session {
	var sessions []Session
	for _, record := range r.Sessions {
		sessions = append(sessions, Session{Record: record, UpdatedAt: record.SeenAt})
	}
	return sessions
}

func (r *records) byKey(key string) *Record {
	return r.first(func(record Record) bool { return record.Key == key })
}

func (r *records) first(match func(Record) bool) *Record {
	if i := slices.IndexFunc(r.Sessions, match); i >= 0 {
		return &r.Sessions[i]
	}
	return nil
}

// add records a session, and forgets the nameless ones that have long been over.
func (r *records) add(record Record) *Record {
	r.Sessions = slices.DeleteFunc(r.Sessions, func(old Record) bool {
		nameless := old.Label == "" && old.Alias == ""
		return nameless && time.Since(old.SeenAt) > staleAfter && old.State() != Running
	})
	record.SeenAt = time.Now()
	record.CreatedAt = cmp.Or(record.CreatedAt, record.SeenAt)
	r.Sessions = append(r.Sessions, record)
	return &r.Sessions[len(r.Sessions)-1]
}

// errUnchanged ends an update that need not be written.
var errUnchanged = errors.New("unchanged")

func (s *Sessions) update(ctx context.Context, change func(*records) error) error {
	if err := s.file().Update(ctx, change); !errors.Is(err, errUnchanged) {
		return err
	}
	return nil
}

// edit changes one session's record, making it first if need be.
func (s *Sessions) edit(ctx context.Context, session *Session, change func(*Record)) error {
	return s.update(ctx, func(state *records) error {
		record := state.byKey(session.Key)
		if record == nil {
			record = state.add(session.Record)
		}
		change(record)
		record.Dir = cmp.Or(session.Dir, record.Dir)
		record.SeenAt = time.Now()
		session.Record = *record
		session.UpdatedAt = record.SeenAt
		return nil
	})
}

// occupy puts a session in a pane, which no other session can then be in.
func (r *records) occupy(record *Record, place Place) {
	samePane := func(p Place) bool { return p.Pane == place.Pane }
	for i := range r.Sessions {
		other := &r.Sessions[i]
		held := slices.IndexFunc(other.Places, samePane)
		if held < 0 {
			continue
		}
		// A quick hook looks before the worker is registered.
		place.Worker = cmp.Or(place.Worker, other.Places[held].Worker)
		other.Places = slices.DeleteFunc(other.Places, samePane)
		if other != record && len(other.Places) == 0 {
			other.stopAwaiting() // its owner has moved on
		}
	}
	record.Places = slices.DeleteFunc(record.Places, func(p Place) bool { return !running(p.Agent) })
	record.Places = append(record.Places, place)
}

// Forget drops our record of a session. The runtime's files are not touched.
func (s *Sessions) Forget(ctx context.Context, key string) error {
	return s.update(ctx, func(state *records) error {
		state.Sessions = slices.DeleteFunc(state.Sessions, func(r Record) bool { return r.Key == key })
		return nil
	})
}
