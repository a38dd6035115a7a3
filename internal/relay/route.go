package relay

import (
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

const (
	// answerPoll is how often the command line looks for its answer.
	answerPoll = 10 * time.Millisecond
	// unreadAnswerLife is how long the answer to a call that was interrupted is kept.
	unreadAnswerLife = 24 * time.Hour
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
	answers.Expire(unreadAnswerLife)
	name, err := r.accept(ctx, chat.Message{Text: text})
	if err != nil {
		return Answer{}, err
	}
	e, err := r.awaitAnswer(ctx, answers, name)
	if err != nil {
		return Answer{}, err
	}
	redact, err := r.Redactor.forAll(ctx, e.About.Dirs)
	if err != nil {
		return Answer{}, errs.Errorf("the message was routed (%s), but its answer cannot be redacted: %w", e.Answer.Outcome, err)
	}
	answer := *e.Answer
	answer.Text = redact(answer.Text)
	answer.Ref = redact(answer.Ref)
	return answer, answers.Remove(name)
}

// awaitAnswer also sweeps, since no relay need be running to do that.
func (r *Relay) awaitAnswer(ctx context.Context, answers store.Queue[entry], name string) (entry, error) {
	lastSweep := time.Now()
	for {
		e, err := answers.Get(name)
		if err != nil {
			return e, err
		}
		if e.Answer != nil {
			final := r.settleReceipt(&e, func() error { return answers.Remove(name) })
			if final {
				return e, nil
			}
		}
		if !pause(ctx, answerPoll) {
			return e, errs.Errorf("interrupted").WithHint("the message is still being passed on; do not send it again")
		}
		if time.Since(lastSweep) > sweepEvery {
			if err := r.sweep(ctx); err != nil {
				return e, errs.Errorf("%w", err).WithHint("the message is kept, and is passed on when the relay next runs")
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
	e.To = m.From
	e.ReplyTo = m.ID
	e.Cursor = m.Cursor
	name := store.NewName()
	if e.Job != nil {
		r.logError(ctx, r.follow(e.Job.Session.Key, m.From))
		name += laneMark + e.Job.Session.Key
		e.Job.Strict = r.Settings.Relay.StrictTmux
		e.Job.ResumeTimeout = r.Settings.Relay.ResumeTimeout
		e.Job.ConfirmTimeout = r.Settings.Relay.ConfirmTimeout
	}
	if err := r.staged().Put(name, e); err != nil {
		return "", err
	}
	if err := r.unstage(ctx, name, e); err != nil {
		r.logError(ctx, err) // it stays staged, and the next to take the lock tries again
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
			err = r.unstage(ctx, name, e)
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
		resolve:  func(ref string) (agent.Session, error) { return r.sessions.Resolve(ctx, ref) },
		waiting:  r.waiting,
		list:     func() (entry, error) { return r.list(ctx) },
		describe: func(session agent.Session) entry { return r.describe(ctx, session) },
	}
	var err error
	s.dir, err = r.newSessionDir()
	if choiceIn(m.Text) != "" && err == nil {
		s.pending, err = r.pending()
	}
	if err != nil {
		return failure(err)
	}
	return s.decide(m)
}

// newSessionDir falls back to the home folder, since a relay can outlive the one it was started in.
func (r *Relay) newSessionDir() (string, error) {
	dir := config.ExpandHome(r.Settings.Relay.Dir)
	switch {
	case filepath.IsAbs(dir):
		return filepath.Clean(dir), nil
	case filepath.IsAbs(r.Dir) && isDir(r.Dir):
		return filepath.Join(r.Dir, dir), nil
	}
	return os.UserHomeDir()
}

// unstage moves a staged entry on. Each step before the move can be done twice.
func (r *Relay) unstage(ctx context.Context, name string, e entry) error {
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
		return r.startRunner(e.Job.Session.Key)
	case e.Answer != nil:
		return r.staged().Move(name, r.outbox(e.To.Transport))
	}
	return r.staged().Remove(name)
}

func (r *Relay) applyEffects(ctx context.Context, e entry) error {
	if e.SavePending != nil {
		_, err := r.savePending(ctx, e.SavePending)
		return err
	}
	isNew := e.Job != nil && e.Job.Session.New
	if isNew { // now, so that the next message finds it by its alias
		if err := r.sessions.Reserve(ctx, e.Job.Session); err != nil {
			return err
		}
	}
	if e.ClearPending == nil {
		return nil
	}
	err := r.clearPending(ctx, e.ClearPending)
	if err != nil && isNew {
		err = errors.Join(err, r.sessions.Forget(ctx, e.Job.Session.Key))
	}
	return err
}
