package relay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"devtool/internal/agent"
	"devtool/internal/errs"
	"devtool/internal/relay/chat"
	"devtool/internal/store"
)

const (
	repeatLead = "(Possibly a repeat.) "
	// recheckAfter is when an entry that waits for a receipt or a dialog is looked at again.
	recheckAfter = 100 * time.Millisecond
	// rejectedFor is how long a message that cannot go is passed over.
	rejectedFor = 30 * time.Second
	// passLimit keeps one transport's backlog from starving another's.
	passLimit = 2 * time.Second
	// sendGrace is how long a send may go on once the relay is told to stop.
	sendGrace = 600 * time.Millisecond
)

// waiting holds an answer back until the agent acknowledges the message.
type waiting struct {
	Receipt agent.Receipt `json:"receipt"`
	Session agent.Session `json:"session"`
	Until   time.Time     `json:"until"`
}

// settleReceipt reports whether the answer is final. save stores it so before the
// receipt goes, since a receipt that is gone reads as confirmed.
func (r *Relay) settleReceipt(e *entry, save func() error) bool {
	w := e.Waiting
	if w == nil {
		return true
	}
	if r.sessions.Confirmed(w.Session, w.Receipt) {
		e.Answer.Outcome = Delivered
		e.Answer.Text = fmt.Sprintf("Delivered to pane %s.", e.Answer.PaneID)
		if e.Answer.Reason == reasonDaemon {
			e.Answer.Text = fmt.Sprintf("Delivered through %s's background server.", w.Session.Runtime)
		}
	} else if time.Now().Before(w.Until) {
		return false
	}
	e.Waiting = nil
	if err := save(); err == nil {
		r.sessions.Discard(w.Receipt)
	}
	return true
}

// sender empties one transport's outbox.
type sender struct {
	*Relay
	transport chat.Transport
	queue     store.Queue[entry]
	retry     backoff
	idleUntil time.Time
	notBefore map[string]time.Time // by entry

	toldHeldBack time.Time
}

// pass sends what is ready, in order.
func (c *sender) pass(ctx context.Context) {
	started := time.Now()
	if started.Before(c.idleUntil) {
		return
	}
	names, err := c.queue.Names()
	c.logError(ctx, err)
	redactor := c.Redactor.cached()
	for _, name := range names {
		if ctx.Err() != nil || time.Since(started) > passLimit {
			return
		}
		if time.Now().Before(c.notBefore[name]) {
			continue
		}
		delete(c.notBefore, name)
		err := c.send(ctx, name, redactor)
		if err == nil || ctx.Err() != nil {
			continue
		}
		c.logError(ctx, fmt.Errorf("%s: a message is kept for later: %w", c.transport.Name(), err))
		if f, ok := errors.AsType[*chat.Failure](err); ok && f.Rejected {
			c.notBefore[name] = time.Now().Add(rejectedFor)
			continue
		}
		c.idleUntil = time.Now().Add(c.retry.after(err))
		return
	}
}

func (c *sender) send(ctx context.Context, name string, redactor Redactor) error {
	e, ok := c.read(ctx, c.queue, name)
	if !ok || e.Answer == nil {
		return c.queue.Remove(name)
	}
	save := func() error { return c.queue.Put(name, e) }
	ready := c.settleReceipt(&e, save)
	if ready {
		ready = c.attachDialog(ctx, &e)
	}
	if !ready {
		c.notBefore[name] = time.Now().Add(recheckAfter)
		return nil
	}
	if e.Parts == nil {
		if err := c.compose(ctx, &e, redactor); err != nil {
			c.tellHeldBack(ctx, e)
			return err
		}
	}
	return c.sendParts(ctx, name, e)
}

// sendParts stores its progress before each part, and removes the entry after the last.
func (c *sender) sendParts(ctx context.Context, name string, e entry) error {
	to := c.transport.Destination(ctx, e.To)
	if to != e.To {
		e.ReplyTo = "" // that id is of another chat
	}
	for len(e.Parts) > 0 {
		// No service tells whether a send that was cut off arrived. It goes again, and says so.
		text := e.Parts[0]
		repeated := e.Attempted
		if repeated {
			text = repeatLead + text
		}
		e.Attempted = true
		if err := c.queue.Put(name, e); err != nil {
			return err
		}
		err := c.sendPart(ctx, e, to, text)
		if _, definite := errors.AsType[*chat.Failure](err); definite {
			e.Attempted = repeated
			return cmp.Or(c.queue.Put(name, e), err)
		}
		if err != nil {
			return err
		}
		c.retry.reset()
		e.Parts = e.Parts[1:]
		e.Attempted = false
	}
	return c.queue.Remove(name)
}

// sendPart gets a moment to finish when the relay is told to stop, which spares a repeat.
func (c *sender) sendPart(ctx context.Context, e entry, to chat.Address, text string) error {
	unlock, err := c.lockSending(ctx)
	if err != nil {
		return &chat.Failure{Err: err}
	}
	defer unlock()
	lingering, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(sendGrace, cancel) })()
	if len(e.Parts) > 1 {
		e.Buttons = nil
	}
	stamp, err := c.transport.Send(lingering, to, e.ReplyTo, text, e.Buttons...)
	if err == nil {
		c.logError(ctx, c.remember(e, to, stamp))
	}
	return err
}

// tellHeldBack sends fixed words, which need no redaction, at most once an hour.
func (c *sender) tellHeldBack(ctx context.Context, e entry) {
	if time.Since(c.toldHeldBack) > time.Hour {
		c.toldHeldBack = time.Now()
		text := "A message is held back until it can be redacted. See: devtool relay status"
		c.logError(ctx, c.queue.Put(store.NewName(), entry{To: e.To, Answer: &Answer{Outcome: Info}, Parts: []string{text}}))
	}
}

// compose is the one way by which an answer reaches a transport.
func (c *sender) compose(ctx context.Context, e *entry, redactor Redactor) error {
	redact, err := redactor.forAll(ctx, e.About.Dirs)
	if err != nil {
		return &chat.Failure{Rejected: true, Err: errs.Errorf("it cannot be redacted: %w", err)}
	}
	tag := redact(e.Answer.Tag())
	text := redact(e.Answer.Text)
	for _, part := range chat.Split(text, chat.MaxPart-chat.Units(repeatLead+tag)) {
		if strings.TrimSpace(part) != "" {
			e.Parts = append(e.Parts, tag+part)
		}
	}
	if e.Answer.Outcome == Failed {
		line, _, _ := strings.Cut(text, "\n")
		c.logError(ctx, errors.New(tag+line))
	}
	return nil
}
