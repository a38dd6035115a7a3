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
	// sweepEvery is how soon a lane whose runner was killed gets another.
	sweepEvery = 2 * time.Second
)

// job is a message for one session.
type job struct {
	Session agent.Session  `json:"session"`
	Text    string         `json:"text"`
	Verdict *verdict       `json:"verdict,omitempty"`
	Pick    *pick          `json:"pick,omitempty"`
	Choice  *PendingChoice `json:"choice,omitempty"` // becomes pending again if the session cannot be made

	// The settings of whoever routed it: the runner may have been started by another.
	Strict         bool            `json:"strict"`
	ResumeTimeout  config.Duration `json:"resumeTimeout"`
	ConfirmTimeout config.Duration `json:"confirmTimeout"`
}

// unfinished names every job, started or not.
func (r *Relay) unfinished() ([]string, error) {
	queued, queuedErr := r.jobs().Names()
	started, err := r.started().Names()
	return append(started, queued...), errors.Join(queuedErr, err)
}

func lane(key string, names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return !strings.HasSuffix(name, laneMark+key) })
}

func (r *Relay) lockLane(key string) (unlock func(), err error) {
	return store.TryLock(filepath.Join(r.dir, "lanes", filepath.Base(key)+".lock"))
}

// startRunner starts a runner for the lane, unless it has one.
func (r *Relay) startRunner(key string) error {
	unlock, err := r.lockLane(key)
	if errors.Is(err, store.ErrLocked) {
		return nil // it looks again after it unlocks
	}
	if err != nil {
		return err
	}
	unlock()
	runner := r.Runner
	runner.Args = append(slices.Clone(runner.Args), key)
	return runner.Detach()
}

// sweep takes up whatever a crash left behind.
func (r *Relay) sweep(ctx context.Context) error {
	unlock, err := r.lockRouting(ctx)
	if err != nil {
		return err
	}
	unlock()
	names, err := r.unfinished()
	woken := map[string]bool{}
	for _, name := range names {
		_, key, _ := strings.Cut(name, laneMark)
		if !woken[key] {
			woken[key] = true
			err = errors.Join(err, r.startRunner(key))
		}
	}
	return err
}

// Work does a session's jobs in order, until there are none.
func (r *Relay) Work(ctx context.Context, key string) error {
	for ctx.Err() == nil {
		names, err := r.unfinished()
		if len(lane(key, names)) == 0 {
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

// drain runs under the lane's lock, so a job that has started has lost its runner.
func (r *Relay) drain(ctx context.Context, key string) error {
	abandoned, err := r.started().Names()
	for _, name := range lane(key, abandoned) {
		err = errors.Join(err, r.finish(ctx, name, (*task).reportUnknown))
	}
	queued, queuedErr := r.jobs().Names()
	for _, name := range lane(key, queued) {
		if err != nil || ctx.Err() != nil {
			break
		}
		err = r.jobs().Move(name, r.started())
		if err == nil {
			err = r.finish(ctx, name, (*task).run)
		}
	}
	return errors.Join(err, queuedErr)
}

// finish turns a started job into its answer.
func (r *Relay) finish(ctx context.Context, name string, do func(*task, context.Context) *Answer) error {
	e, ok := r.read(ctx, r.started(), name)
	if !ok {
		return r.started().Remove(name)
	}
	if e.Job != nil {
		t := &task{Relay: r, job: *e.Job, name: name, reply: entry{To: e.To, ReplyTo: e.ReplyTo}}
		answer := do(t, ctx)
		e = t.reply
		if t.forgotten { // so a reply to the answer leads to no session
			e.Answer = answer
			e.About = subject{Dirs: []string{t.Session.Dir}}
		} else {
			e.Answer = answer.about(t.Session)
			e.About = subjectOf(t.Session)
		}
		if err := r.started().Put(name, e); err != nil {
			return err
		}
	}
	return r.started().Move(name, r.outbox(e.To.Transport))
}

func (t *task) reportUnknown(ctx context.Context) *Answer {
	return answerf(Unconfirmed, "The relay was stopped while it passed this on, so its delivery is unknown. It will not be sent again:\n%s",
		t.clean(ctx, t.Text))
}
