package relay

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"devtool/internal/agent"
	"devtool/internal/errs"
	"devtool/internal/store"
)

// health is what the relay and its runners leave for Status.
type health struct {
	PID        int        `json:"pid"`
	StartedAt  time.Time  `json:"startedAt"`
	Transports []string   `json:"transports"`
	LastError  *LastError `json:"lastError,omitempty"`
}

// LastError is the latest thing that went wrong.
type LastError struct {
	At      time.Time `json:"at"`
	Message string    `json:"message"`
	Hint    string    `json:"hint,omitempty"`
}

func (r *Relay) health() store.File[health] {
	return store.File[health]{Path: filepath.Join(r.dir, "status.json"), Version: 1}
}

// logError logs and records an error that is no reason to stop. nil is none.
func (r *Relay) logError(ctx context.Context, err error) {
	if err != nil {
		r.Logf("%s", errorText(r.record(ctx, err)))
	}
}

// recordTimeout keeps a held lock from delaying the work whose error is recorded.
const recordTimeout = 300 * time.Millisecond

// record keeps err for Status, and returns it.
func (r *Relay) record(ctx context.Context, err error) error {
	if err != nil {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), recordTimeout)
		defer cancel()
		_ = r.health().Update(ctx, func(h *health) error { // it may be the disk that is at fault
			h.LastError = &LastError{At: time.Now(), Message: err.Error(), Hint: errs.Hint(err)}
			return nil
		})
	}
	return err
}

// Status is how the relay stands.
type Status struct {
	Running    bool        `json:"running"`
	PID        int         `json:"pid,omitempty"`
	StartedAt  time.Time   `json:"startedAt,omitzero"`
	Transports []string    `json:"transports"`
	Sessions   []agent.Row `json:"sessions"`
	Queue      struct {
		ToAgents int `json:"toAgents"`
		ToChat   int `json:"toChat"`
	} `json:"queue"`
	PendingChoice *PendingChoice `json:"pendingChoice"` // without its text
	LastError     *LastError     `json:"lastError"`
}

// Status works whether or not the relay is running.
func (r *Relay) Status(ctx context.Context) (Status, error) {
	h, healthErr := r.health().Load()
	s := Status{Transports: []string{}, LastError: h.LastError}
	if r.isServing() {
		s.Running = true
		s.PID = h.PID
		s.StartedAt = h.StartedAt
		s.Transports = append(s.Transports, h.Transports...)
	}
	known, knownErr := r.sessions.Known()
	for i, session := range known {
		known[i] = r.sessions.Describe(session)
	}
	s.Sessions = r.sessions.Rows(ctx, known...)
	failures := []error{healthErr, knownErr}
	count := func(names []string, err error) int {
		failures = append(failures, err)
		return len(names)
	}
	s.Queue.ToAgents = count(r.staged().Names()) + count(r.unfinished())
	s.Queue.ToChat = count(r.sessions.Notices().Names())
	for _, transport := range h.Transports {
		s.Queue.ToChat += count(r.outbox(transport).Names())
	}
	pending, err := r.pending()
	if pending != nil {
		pending.Text = ""
	}
	s.PendingChoice = pending
	return s, errors.Join(append(failures, err)...)
}

func (r *Relay) isServing() bool {
	if _, err := os.Stat(r.serveLock()); err != nil {
		return false // trying the lock would create its file
	}
	unlock, err := store.TryLock(r.serveLock())
	if err == nil {
		unlock()
	}
	return errors.Is(err, store.ErrLocked)
}
