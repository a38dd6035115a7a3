package agent

import (
	"cmp"
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/pane"
	"devtool/internal/store"
)

// Sessions is every agent session of this user: those we keep a record of, and
// those that only a runtime's own files know.
type Sessions struct {
	dir      string
	runtimes []Runtime
	panes    *pane.Client
}

// records is sessions.json. It is read afresh for every operation, because
// hooks write to it from other processes at any time.
type records struct {
	Sessions []Record `json:"sessions"`
}

// Open reads nothing yet. panes may be nil for work that touches no pane.
func Open(settings config.Agent, panes *pane.Client) (*Sessions, error) {
	dir, err := store.UserDir()
	return &Sessions{dir: filepath.Join(dir, "agent"), runtimes: withSettings(settings), panes: panes}, err
}

func (s *Sessions) file() store.File[records] {
	return store.File[records]{Path: filepath.Join(s.dir, "sessions.json"), Version: 1}
}

func (s *Sessions) runtime(name string) (Runtime, bool) {
	i := slices.IndexFunc(s.runtimes, func(r Runtime) bool { return r.Name == name })
	if i < 0 {
		return Runtime{}, false
	}
	return s.runtimes[i], true
}

// Known lists the sessions that we started or a hook reported, newest first.
// It reads one small file, so it gives no summary and no branch.
func (s *Sessions) Known() ([]Session, error) {
	state, err := s.file().Load()
	return finish(state.sessions()), err
}

func (r *records) sessions() []Session {
	var sessions []Session
	for _, record := range r.Sessions {
		sessions = append(sessions, Session{Record: record, UpdatedAt: record.SeenAt})
	}
	return sessions
}

func finish(sessions []Session) []Session {
	assignRefs(sessions)
	slices.SortFunc(sessions, func(a, b Session) int {
		return cmp.Or(b.UpdatedAt.Compare(a.UpdatedAt), cmp.Compare(a.Key, b.Key))
	})
	return sessions
}

// All lists every session, ours or not, newest first.
func (s *Sessions) All() ([]Session, error) {
	state, err := s.file().Load()
	if err != nil {
		return nil, err
	}
	var disk []Session
	for _, r := range s.runtimes {
		disk = append(disk, r.readAll(r.transcripts())...)
	}
	state.adopt(disk)
	return finish(merge(state.sessions(), disk)), nil
}

func (r Runtime) readAll(transcripts []transcript) []Session {
	sessions := make([]Session, len(transcripts))
	var group errgroup.Group
	for n, workers := 0, 2*runtime.GOMAXPROCS(0); n < workers; n++ {
		group.Go(func() error {
			for i := n; i < len(transcripts); i += workers {
				sessions[i] = r.read(transcripts[i])
			}
			return nil
		})
	}
	_ = group.Wait() // none fails
	// A folder with nothing readable in it is no session.
	return slices.DeleteFunc(sessions, func(s Session) bool { return s.UpdatedAt.IsZero() && s.Dir == "" })
}

func merge(known, disk []Session) []Session {
	index := map[[2]string]int{}
	for i, session := range known {
		index[[2]string{session.Runtime, session.ID}] = i
	}
	for _, session := range disk {
		identity := [2]string{session.Runtime, session.ID}
		if i, ok := index[identity]; ok {
			known[i] = known[i].with(session)
		} else {
			index[identity], known = len(known), append(known, session)
		}
	}
	return known
}

// Describe adds what the session's own files say: summary, branch and first folder.
func (s *Sessions) Describe(session Session) Session {
	r, ok := s.runtime(session.Runtime)
	if !ok {
		return session
	}
	if path, ok := r.locate(session); ok {
		return session.with(r.read(transcript{session.ID, path}))
	}
	return session
}

// Current is the session as recorded now, or as given when it has no record.
func (s *Sessions) Current(session Session) (Session, error) {
	state, err := s.file().Load()
	if record := state.byKey(session.Key); record != nil {
		session.Record = *record
	}
	return session, err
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
		return old.Label == "" && old.Alias == "" && time.Since(old.SeenAt) > staleAfter && old.State() != Running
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
		record.Dir, record.SeenAt = cmp.Or(session.Dir, record.Dir), time.Now()
		session.Record, session.UpdatedAt = *record, record.SeenAt
		return nil
	})
}

// Answered notes that input was sent at the given time, unless a hook has
// reported something since.
func (s *Sessions) Answered(ctx context.Context, key string, at time.Time) error {
	return s.update(ctx, func(state *records) error {
		record := state.byKey(key)
		if record == nil || !record.Awaiting || record.SeenAt.After(at) {
			return errUnchanged
		}
		record.Awaiting, record.Request = false, nil
		return nil
	})
}

// Await notes that the session's last answer was passed on, so a reply may follow.
func (s *Sessions) Await(ctx context.Context, session Session) error {
	return s.edit(ctx, &session, func(record *Record) { record.Awaiting = true })
}

func unknownRuntime(session Session) error {
	return errs.Errorf("session %s is of the runtime %q, which this devtool does not know", session.Ref, session.Runtime).
		WithHint("upgrade devtool")
}
