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

// outboxPoll is how often the queues are looked at. Other processes fill them.
const outboxPoll = 50 * time.Millisecond

func (r *Relay) serveLock() string { return filepath.Join(r.dir, "serve.lock") }

// Serve relays until ctx ends, or a transport says that its settings are wrong.
func (r *Relay) Serve(ctx context.Context, transports []chat.Transport) error {
	// Status takes the lock for an instant, and a killed relay's goes an instant later.
	brief, cancel := context.WithTimeout(ctx, time.Second)
	defer cancel()
	unlock, err := store.Lock(brief, r.serveLock())
	if errors.Is(err, context.DeadlineExceeded) {
		running, _ := r.health().Load()
		return errs.Errorf("another relay is already running, as process %d", running.PID).WithHint("stop that one first; `devtool relay status` shows what it is doing")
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
	var couriers []*courier
	var names []string
	for _, t := range transports {
		names = append(names, t.Name())
		couriers = append(couriers, &courier{Relay: r, transport: t, queue: r.outbox(t.Name()), notBefore: map[string]time.Time{}})
	}
	if err := r.health().Update(ctx, func(h *health) error {
		h.PID, h.StartedAt, h.Transports = os.Getpid(), time.Now(), names
		return nil
	}); err != nil {
		return err
	}
	group, running := errgroup.WithContext(ctx)
	for _, t := range transports {
		group.Go(func() error { return r.receive(running, t) })
	}
	group.Go(func() error { return r.dispatch(running, couriers) })
	group.Go(func() error { return r.tidy(running) })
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
			r.endure(ctx, &retry, err)
			continue
		}
		for _, m := range messages {
			m.From.Transport = t.Name()
			// Polling on would tell the service that this one is kept.
			for _, err := r.accept(ctx, m); err != nil; _, err = r.accept(ctx, m) {
				if !r.endure(ctx, &retry, err) {
					return nil
				}
			}
			at.Position = m.Cursor
			r.logArrival(m)
		}
		retry.reset()
	}
	return nil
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

func (r *Relay) dispatch(ctx context.Context, couriers []*courier) error {
	var retry backoff
	for pause(ctx, outboxPoll) {
		// A notice that is posted but not yet removed would be posted, and sent, again.
		if err := r.postNotices(ctx, couriers); err != nil {
			r.endure(ctx, &retry, err)
			continue
		}
		for _, c := range couriers {
			c.pass(ctx)
		}
		retry.reset()
	}
	return nil
}

func (r *Relay) tidy(ctx context.Context) error {
	for expired := (time.Time{}); pause(ctx, sweepEvery); {
		if err := r.sweep(ctx); ctx.Err() == nil {
			r.note(ctx, err)
		}
		if time.Since(expired) > time.Hour {
			r.memos().Expire(memoLife)
			expired = time.Now()
		}
	}
	return nil
}

// endure notes err and waits before the next try. It reports whether there is to be one.
func (r *Relay) endure(ctx context.Context, retry *backoff, err error) bool {
	if ctx.Err() == nil {
		r.note(ctx, err)
	}
	return pause(ctx, retry.after(err))
}

// backoff is the wait after a failure, which doubles while they go on.
type backoff struct{ last time.Duration }

func (b *backoff) after(err error) time.Duration {
	b.last = min(max(2*b.last, 250*time.Millisecond), 30*time.Second)
	if f, ok := errors.AsType[*chat.Failure](err); ok && f.RetryAfter > 0 {
		return f.RetryAfter
	}
	return b.last
}

func (b *backoff) reset() { b.last = 0 }
