package agent

import (
	"cmp"
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"time"

	"devtool/internal/config"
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

// Open reads nothing yet. panes may be nil for work that touches no pane.
func Open(settings config.Agent, panes *pane.Client) (*Sessions, error) {
	dir, err := store.UserDir()
	return &Sessions{dir: filepath.Join(dir, "agent"), runtimes: withSettings(settings), panes: panes}, err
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
	return nameAndSort(state.sessions()), err
}

// nameAndSort gives each session its ref, and puts the newest first.
func nameAndSort(sessions []Session) []Session {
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
	state.adoptIDs(disk)
	return nameAndSort(merge(state.sessions(), disk)), nil
}

func (r Runtime) readAll(transcripts []transcript) []Session {
	sessions := make([]Session, len(transcripts))
	var group sync.WaitGroup
	stride := 2 * runtime.GOMAXPROCS(0) // some are always waiting for the disk
	for first := range stride {
		group.Go(func() {
			for i := first; i < len(transcripts); i += stride {
				sessions[i] = r.read(transcripts[i])
			}
		})
	}
	group.Wait()
	// A folder with nothing readable in it is no session.
	return slices.DeleteFunc(sessions, func(s Session) bool { return s.UpdatedAt.IsZero() && s.Dir == "" })
}

// merge adds the sessions on disk to those that we know, each once.
func merge(known, disk []Session) []Session {
	type identity struct{ runtime, id string }
	index := map[identity]int{}
	for i, session := range known {
		index[identity{session.Runtime, session.ID}] = i
	}
	for _, session := range disk {
		key := identity{session.Runtime, session.ID}
		if i, ok := index[key]; ok {
			known[i] = known[i].withDiskDetails(session)
			continue
		}
		index[key] = len(known)
		known = append(known, session)
	}
	return known
}

// Describe adds what the session's own files say: summary, branch and first folder.
func (s *Sessions) Describe(session Session) Session {
	r, ok := s.runtime(session.Runtime)
	if !ok {
		return session
	}
	if path, ok := r.findTranscript(session); ok {
		return session.withDiskDetails(r.read(transcript{session.ID, path}))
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

// MarkAnswered notes that input was sent at the given time, unless a hook has
// reported something since.
func (s *Sessions) MarkAnswered(ctx context.Context, key string, at time.Time) error {
	return s.update(ctx, func(state *records) error {
		record := state.byKey(key)
		if record == nil || !record.Awaiting || record.SeenAt.After(at) {
			return errUnchanged
		}
		record.stopAwaiting()
		return nil
	})
}

// MarkAwaiting notes that the session's last answer was passed on, so a reply may follow.
func (s *Sessions) MarkAwaiting(ctx context.Context, session Session) error {
	return s.edit(ctx, &session, func(record *Record) {
		record.Awaiting = true
		record.MidTurn = false
		record.ChangedAt = time.Now()
	})
}
