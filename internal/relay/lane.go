package relay

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/agent"
	"devtool/internal/config"
	"devtool/internal/store"
)

const (
	// laneMark parts a job's name from the key of its session. A session's jobs are its lane.
	laneMark = "@"
	// sweepEvery is how soon a lane whose worker was killed gets another.
	sweepEvery = 2 * time.Second
)

// job is a message for one session.
type job struct {
	Session agent.Session  `json:"session"`
	Text    string         `json:"text"`
	Verdict *verdict       `json:"verdict,omitempty"`
	Choice  *PendingChoice `json:"choice,omitempty"` // becomes pending again if the session cannot be made

	// The settings of whoever routed it: the worker may have been started by another.
	Strict         bool            `json:"strict"`
	ResumeTimeout  config.Duration `json:"resumeTimeout"`
	ConfirmTimeout config.Duration `json:"confirmTimeout"`

	// Started is saved before anything is done, so that nothing is done twice.
	Started bool `json:"started,omitempty"`
}

func (r *Relay) lane(key string) ([]string, error) {
	names, err := r.jobs().Names()
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasSuffix(name, laneMark+key) }), err
}

func (r *Relay) lockLane(key string) (unlock func(), err error) {
	return store.TryLock(filepath.Join(r.dir, "lanes", filepath.Base(key)+".lock"))
}

// wake starts a worker for the lane, unless it has one.
func (r *Relay) wake(key string) error {
	unlock, err := r.lockLane(key)
	if errors.Is(err, store.ErrLocked) {
		return nil // it looks again after it unlocks
	}
	if err != nil {
		return err
	}
	unlock()
	worker := r.Worker
	worker.Args = append(slices.Clone(worker.Args), key)
	return worker.Detach()
}

// sweep takes up whatever a crash left behind.
func (r *Relay) sweep(ctx context.Context) error {
	unlock, err := r.lockRouting(ctx)
	if err != nil {
		return err
	}
	unlock()
	names, err := r.jobs().Names()
	woken := map[string]bool{}
	for _, name := range names {
		if _, key, _ := strings.Cut(name, laneMark); !woken[key] {
			woken[key], err = true, errors.Join(err, r.wake(key))
		}
	}
	return err
}

// Work does a session's jobs in order, until there are none.
func (r *Relay) Work(ctx context.Context, key string) error {
	for ctx.Err() == nil {
		if names, err := r.lane(key); len(names) == 0 {
			return r.record(ctx, err)
		}
		unlock, err := r.lockLane(key)
		if errors.Is(err, store.ErrLocked) {
			return nil
		}
		if err == nil {
			err = r.drain(ctx, key)
			unlock()
		}
		if err != nil {
			return r.record(ctx, err)
		}
	}
	return nil
}

func (r *Relay) drain(ctx context.Context, key string) error {
	names, err := r.lane(key)
	for _, name := range names {
		if err == nil && ctx.Err() == nil {
			err = r.finish(ctx, name)
		}
	}
	return err
}

// finish turns a job into its answer.
func (r *Relay) finish(ctx context.Context, name string) error {
	e, ok := r.read(ctx, r.jobs(), name)
	if !ok || e.Job == nil && e.Answer == nil {
		return r.jobs().Remove(name)
	}
	if j := e.Job; j != nil {
		t := &task{Relay: r, job: *j, name: name, reply: entry{To: e.To, ReplyTo: e.ReplyTo}}
		var answer *Answer
		if j.Started {
			answer = answerf(Unconfirmed, "The relay was stopped while it passed this on, so its delivery is unknown. It will not be sent again:\n%s", j.Text)
		} else {
			j.Started = true
			if err := r.jobs().Put(name, e); err != nil {
				return err
			}
			answer = t.run(ctx)
		}
		e = t.reply
		e.Answer, e.About = answer, subject{Dirs: []string{t.Session.Dir}}
		if answer.Outcome != ChoiceNeeded && !t.forgotten {
			e.Answer, e.About = answer.about(t.Session), subjectOf(t.Session)
		}
		if err := r.jobs().Put(name, e); err != nil {
			return err
		}
	}
	return r.jobs().Move(name, r.outbox(e.To.Transport))
}
