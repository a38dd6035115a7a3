package relay

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"devtool/internal/agent"
	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/relay/chat"
	"devtool/internal/store"
)

// cursor is where a transport goes on from.
type cursor struct {
	Position string `json:"position"`
}

func (r *Relay) cursors() store.Queue[cursor] {
	return store.Queue[cursor]{Dir: filepath.Join(r.dir, "cursors"), Version: 1}
}

// Route takes one message from the command line, and waits for what becomes of it.
func (r *Relay) Route(ctx context.Context, text string) (Answer, error) {
	answers := r.outbox("")
	answers.Expire(24 * time.Hour) // those of calls that were interrupted
	name, err := r.accept(ctx, chat.Message{Text: text})
	if err != nil {
		return Answer{}, err
	}
	for lastSweep := time.Now(); ; {
		e, err := answers.Get(name)
		if err != nil {
			return Answer{}, err
		}
		if e.Answer != nil && r.settle(&e, func() error { return answers.Remove(name) }) {
			redact, err := r.Redactor.forAll(ctx, e.About.Dirs)
			if err != nil {
				return Answer{}, errs.Errorf("the message was routed (%s), but its answer cannot be redacted: %w", e.Answer.Outcome, err)
			}
			e.Answer.Text, e.Answer.Ref = redact(e.Answer.Text), redact(e.Answer.Ref)
			return *e.Answer, answers.Remove(name)
		}
		if !pause(ctx, 10*time.Millisecond) {
			return Answer{}, errs.Errorf("interrupted").WithHint("the message is still being passed on; do not send it again")
		}
		if time.Since(lastSweep) > sweepEvery {
			if err := r.sweep(ctx); err != nil {
				return Answer{}, errs.Errorf("%w", err).WithHint("the message is kept, and is passed on when the relay next runs")
			}
			lastSweep = time.Now()
		}
	}
}

// accept routes a message and gives the name of its entry. After an error
// nothing has been done, and after none the message is safe on disk.
func (r *Relay) accept(ctx context.Context, m chat.Message) (string, error) {
	unlock, err := r.lockRouting(ctx)
	if err != nil {
		return "", err
	}
	defer unlock()
	var e entry
	if m.Ignored == "" {
		e = r.plan(ctx, m)
	}
	if ctx.Err() != nil { // the plan may be no more than that error
		return "", ctx.Err()
	}
	e.To, e.ReplyTo, e.Cursor = m.From, m.ID, m.Cursor
	name := store.NewName()
	if e.Job != nil {
		r.note(ctx, r.follow(e.Job.Session.Key, m.From))
		name += laneMark + e.Job.Session.Key
		e.Job.Strict, e.Job.ResumeTimeout, e.Job.ConfirmTimeout = r.Settings.Relay.StrictTmux, r.Settings.Relay.ResumeTimeout, r.Settings.Relay.ConfirmTimeout
	}
	if err := r.staged().Put(name, e); err != nil {
		return "", err
	}
	if err := r.release(ctx, name, e); err != nil {
		r.note(ctx, err) // it stays staged, and the next to take the lock tries again
	}
	return name, nil
}

// lockRouting lets one message be routed at a time, and finishes any that a crash left staged.
func (r *Relay) lockRouting(ctx context.Context) (unlock func(), err error) {
	if unlock, err = store.Lock(ctx, filepath.Join(r.dir, "routing.lock")); err != nil {
		return nil, err
	}
	names, err := r.staged().Names()
	for _, name := range names {
		if e, ok := r.read(ctx, r.staged(), name); ok && err == nil {
			err = r.release(ctx, name, e)
		}
	}
	if err != nil {
		unlock()
	}
	return unlock, err
}

func (r *Relay) plan(ctx context.Context, m chat.Message) entry {
	s := situation{
		quoted: r.quotedBy(ctx, m), runtime: r.Settings.Agent.Default, now: time.Now(),
		resolve: func(ref string) (agent.Session, error) { return r.sessions.Resolve(ctx, ref) },
		waiting: r.waiting, list: r.list, describe: r.describe,
	}
	var err error
	if s.dir, err = filepath.Abs(cmp.Or(config.ExpandHome(r.Settings.Relay.Dir), ".")); err != nil {
		s.dir, err = os.UserHomeDir()
	}
	if choiceIn(m.Text) != "" && err == nil {
		s.pending, err = r.pending()
	}
	if err != nil {
		return failure(err)
	}
	return s.decide(m)
}

// release moves a staged entry on. Each step before the move can be done twice.
func (r *Relay) release(ctx context.Context, name string, e entry) error {
	ctx = context.WithoutCancel(ctx)
	if e.Cursor != "" {
		if err := r.cursors().Put(e.To.Transport, cursor{e.Cursor}); err != nil {
			return err
		}
	}
	if err := r.applyEffects(ctx, e); err != nil {
		e = entry{To: e.To, ReplyTo: e.ReplyTo, Answer: failure(err).Answer}
		if err := r.staged().Put(name, e); err != nil {
			return err
		}
	}
	switch {
	case e.Job != nil:
		if err := r.staged().Move(name, r.jobs()); err != nil {
			return err
		}
		return r.wake(e.Job.Session.Key)
	case e.Answer != nil:
		return r.staged().Move(name, r.outbox(e.To.Transport))
	}
	return r.staged().Remove(name)
}

func (r *Relay) applyEffects(ctx context.Context, e entry) error {
	if e.Keep != nil {
		_, err := r.keep(ctx, e.Keep)
		return err
	}
	isNew := e.Job != nil && e.Job.Session.New
	if isNew { // now, so that the next message finds it by its alias
		if err := r.sessions.Reserve(ctx, e.Job.Session); err != nil {
			return err
		}
	}
	if e.Spend == nil {
		return nil
	}
	err := r.spend(ctx, e.Spend)
	if err != nil && isNew {
		err = errors.Join(err, r.sessions.Forget(ctx, e.Job.Session.Key))
	}
	return err
}
