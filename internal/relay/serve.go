package relay

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"golang.org/x/sync/errgroup"

	"devtool/internal/errs"
	"devtool/internal/relay/chat"
	"devtool/internal/store"
)

const (
	// outboxPoll is how often the queues are looked at. Other processes fill them.
	outboxPoll = 50 * time.Millisecond
	// serveLockWait allows for Status, which takes the lock for an instant, and for a relay that was just killed.
	serveLockWait = time.Second
	// expireEvery is how often old records of sent messages are removed.
	expireEvery = time.Hour
)

func (r *Relay) serveLock() string { return filepath.Join(r.dir, "serve.lock") }

// Serve relays until ctx ends, or a transport says that its settings are wrong.
func (r *Relay) Serve(ctx context.Context, transports []chat.Transport) error {
	brief, cancel := context.WithTimeout(ctx, serveLockWait)
	defer cancel()
	unlock, err := store.Lock(brief, r.serveLock())
	if errors.Is(err, context.DeadlineExceeded) {
		running, _ := r.health().Load()
		return errs.Errorf("another relay is already running, as process %d", running.PID).
			WithHint("stop that one first; `devtool relay status` shows what it is doing")
	}
	if err != nil {
		return err
	}
	defer unlock()
	if _, err := r.Redactor(ctx, ""); err != nil {
		return fmt.Errorf("nothing could be sent, because redaction is not working: %w", err)
	}
	if err := r.sweep(ctx); err != nil { // before the cursors are read: it may move one
		return err
	}
	var senders []*sender
	var names []string
	for _, t := range transports {
		names = append(names, t.Name())
		senders = append(senders, &sender{Relay: r, transport: t, queue: r.outbox(t.Name()), notBefore: map[string]time.Time{}})
	}
	err = r.health().Update(ctx, func(h *health) error {
		h.PID = os.Getpid()
		h.StartedAt = time.Now()
		h.Transports = names
		return nil
	})
	if err != nil {
		return err
	}
	group, running := errgroup.WithContext(ctx)
	for _, t := range transports {
		group.Go(func() error { return r.receive(running, t) })
	}
	group.Go(func() error { return r.dispatch(running, senders) })
	group.Go(func() error { return r.watch(running, senders) })
	group.Go(func() error { return r.sweepAndExpire(running) })
	return group.Wait()
}

func (r *Relay) receive(ctx context.Context, t chat.Transport) error {
	at, err := r.cursors().Get(t.Name())
	if err != nil {
		return err
	}
	r.Logf("%s: listening", t.Name())
	var retry backoff
	for ctx.Err() == nil {
		messages, err := t.Poll(ctx, at.Position)
		if err != nil && ctx.Err() == nil {
			err = fmt.Errorf("%s: %w", t.Name(), err)
			if f, ok := errors.AsType[*chat.Failure](err); ok && f.Fatal {
				return r.record(ctx, err)
			}
			r.waitToRetry(ctx, &retry, err)
			continue
		}
		for _, m := range messages {
			m.From.Transport = t.Name()
			accepted := r.acceptOrRetry(ctx, m, &retry)
			if !accepted {
				return nil
			}
			at.Position = m.Cursor
			r.logArrival(m)
		}
		retry.reset()
	}
	return nil
}

// acceptOrRetry gives up only when ctx ends: polling on would tell the service that m is kept.
func (r *Relay) acceptOrRetry(ctx context.Context, m chat.Message, retry *backoff) bool {
	for {
		_, err := r.accept(ctx, m)
		if err == nil {
			return true
		}
		r.waitToRetry(ctx, retry, err)
		if ctx.Err() != nil {
			return false
		}
	}
}

func (r *Relay) logArrival(m chat.Message) {
	switch m.Ignored {
	case chat.Unremarkable:
	case "":
		r.Logf("%s: took message %s", m.From.Transport, m.ID)
	default:
		r.Logf("%s: ignored message %s: %s", m.From.Transport, m.ID, m.Ignored)
	}
}

func (r *Relay) dispatch(ctx context.Context, senders []*sender) error {
	var retry backoff
	for pause(ctx, outboxPoll) {
		// A notice that is posted but not yet removed would be posted, and sent, again.
		if err := r.postNotices(ctx, senders); err != nil {
			r.waitToRetry(ctx, &retry, err)
			continue
		}
		for _, c := range senders {
			c.pass(ctx)
		}
		retry.reset()
	}
	return nil
}

func (r *Relay) sweepAndExpire(ctx context.Context) error {
	var expired time.Time
	for pause(ctx, sweepEvery) {
		err := r.sweep(ctx)
		if ctx.Err() == nil {
			r.logError(ctx, err)
		}
		if time.Since(expired) > expireEvery {
			r.sentRecords().Expire(sentRecordLife)
			expired = time.Now()
		}
	}
	return nil
}

// waitToRetry notes err and waits before the next try, unless ctx ends.
func (r *Relay) waitToRetry(ctx context.Context, retry *backoff, err error) {
	if ctx.Err() == nil {
		r.logError(ctx, err)
	}
	pause(ctx, retry.after(err))
}

// A blip is over quickly, and after an outage the relay is back within half a minute.
const (
	firstBackoff = 250 * time.Millisecond
	maxBackoff   = 30 * time.Second
)

// backoff is the wait after a failure, which doubles while they go on.
type backoff struct{ last time.Duration }

func (b *backoff) after(err error) time.Duration {
	b.last = min(max(2*b.last, firstBackoff), maxBackoff)
	if f, ok := errors.AsType[*chat.Failure](err); ok && f.RetryAfter > 0 {
		return f.RetryAfter
	}
	return b.last
}

func (b *backoff) reset() { b.last = 0 }
