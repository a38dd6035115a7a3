package relay

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"devtool/internal/agent"
	"devtool/internal/pane"
)

const (
	// progressAfter is how long a turn may run before the chat is told that it does.
	progressAfter = 2 * time.Second
	// startTimeout is how long a new session's agent gets to take over its terminal.
	startTimeout = 5 * time.Second
)

// task is a job in hand.
type task struct {
	*Relay
	job
	name      string
	reply     entry
	forgotten bool // the session turned out not to exist
}

// step is what follows a try at the pane.
type step int

const (
	awaitReceipt step = iota
	reportUnconfirmed
	reportFailure
	reportMenu
	resumeStale
	resumeInstead
)

// nextStep is the routing table for a session that exists. sendErr is from the try
// at the pane, which is made only if that is usable.
func nextStep(staleness agent.Staleness, sendErr error, strict bool) step {
	switch {
	case errors.Is(sendErr, pane.ErrUnconfirmed):
		return reportUnconfirmed
	case staleness != agent.Usable, errors.Is(sendErr, pane.ErrStale), errors.Is(sendErr, pane.ErrOtherProgram):
		return resumeStale
	case sendErr == nil:
		return awaitReceipt
	case errors.Is(sendErr, pane.ErrDialog):
		return reportMenu
	case strict, errors.Is(sendErr, pane.ErrDraft): // a resume would interleave with an agent that is known to run
		return reportFailure
	}
	return resumeInstead
}

func (t *task) run(ctx context.Context) *Answer {
	if t.Session.New {
		return t.create(ctx)
	}
	current, err := t.sessions.Current(t.Session)
	if err != nil {
		return failure(err).Answer
	}
	t.Session = current
	if t.Verdict != nil {
		return t.answerRequest(context.WithoutCancel(ctx))
	}
	if t.Pick != nil {
		return t.answerMenu(context.WithoutCancel(ctx))
	}
	place, staleness := t.Session.UsablePlace()
	if staleness == agent.Usable && t.Session.IsHosted() { // its terminal can have turned to another session
		return t.queueWithDaemon(context.WithoutCancel(ctx))
	}
	if staleness == agent.Usable {
		// Stopping between the text and its Enter would leave it half typed.
		err = t.typeInto(context.WithoutCancel(ctx), place)
	}
	var answer *Answer
	switch nextStep(staleness, err, t.Strict) {
	case resumeStale:
		why := cmp.Or(staleness, place.Staleness(), agent.PaneGone)
		return t.resume(ctx, reasonStale, "its pane "+string(why))
	case resumeInstead:
		return t.resume(ctx, reasonSendFailed, "sending to its pane failed")
	case awaitReceipt:
		answer = answerf(Unconfirmed, "Sent to pane %s, but not confirmed by the agent. It will not be sent again.", place.ID)
	case reportUnconfirmed:
		answer = answerf(Unconfirmed, "Sent to pane %s, but not confirmed. It will not be sent again. %s", place.ID, err)
	case reportMenu:
		answer = t.refuseAtMenu(ctx, place)
	case reportFailure:
		answer = sendFailure(place, err)
	}
	answer.PaneID = place.ID
	return answer
}

func sendFailure(place agent.Place, err error) *Answer {
	why := errorText(err)
	if errors.Is(err, pane.ErrDraft) {
		why = "someone has left unsent text on its input line. Send this again once that is sent or cleared."
	}
	answer := answerf(Refused, "Not delivered: sending to pane %s failed: %s", place.ID, why)
	answer.Reason = reasonSendFailed
	return answer
}

func (t *task) typeInto(ctx context.Context, place agent.Place) error {
	receipt, err := t.sessions.NewReceipt(t.Session, t.Text)
	if err != nil {
		return err
	}
	m := pane.Message{
		Text: []byte(t.Text), Enter: true, Alone: true,
		Accept: func(f pane.Foreground) bool { return f.Shell == "" && place.Staleness() == agent.Usable },
	}
	if !t.Session.Awaiting && time.Since(t.Session.CreatedAt).Abs() < startTimeout {
		m.StartsBy = t.Session.CreatedAt.Add(startTimeout)
	}
	if err := t.Panes.At(place.Ref).Send(ctx, m); err != nil {
		t.sessions.Discard(receipt)
		return err
	}
	// Whoever sends the answer waits for the receipt, so that the next job need not.
	t.reply.Waiting = &waiting{Receipt: receipt, Session: t.Session, Until: time.Now().Add(time.Duration(t.ConfirmTimeout))}
	t.logError(ctx, t.sessions.MarkAnswered(ctx, t.Session.Key, receipt.SentAt))
	return nil
}

func (t *task) resume(ctx context.Context, reason, why string) *Answer {
	how := fmt.Sprintf("in the background, as %s (%s)", why, reason)
	said, err := t.headless(ctx, "Resuming "+how)
	if errors.Is(err, agent.ErrHeld) {
		return t.queueWithDaemon(context.WithoutCancel(ctx))
	}
	if errors.Is(err, agent.ErrNoFiles) && !t.sessions.Exists(t.Session) {
		return t.askChoice(ctx, err)
	}
	answer := answerf(Resumed, "Resumed %s.\n\n%s", how, said)
	if err != nil {
		answer = answerf(Failed, "Resuming %s failed: %s", how, t.clean(ctx, errorText(err)))
	}
	answer.Reason = reason
	return answer
}

// queueWithDaemon is for a session that the runtime's own server holds. Its answer comes as a notification.
func (t *task) queueWithDaemon(ctx context.Context) *Answer {
	receipt, err := t.sessions.NewReceipt(t.Session, t.Text)
	if err == nil {
		err = t.sessions.Queue(ctx, &t.Session, t.Text)
	}
	answer := answerf(Unconfirmed, "Queued with %s's background server, which holds this session. "+
		"The agent has not taken it yet, and it will not be sent again.", t.Session.Runtime)
	if err != nil {
		t.sessions.Discard(receipt)
		answer = answerf(Failed, "Not delivered: %s", t.clean(ctx, errorText(err)))
	} else {
		t.reply.Waiting = &waiting{Receipt: receipt, Session: t.Session, Until: time.Now().Add(time.Duration(t.ConfirmTimeout))}
	}
	answer.Reason = reasonDaemon
	return answer
}

// headless runs one turn, and gives what the agent said, redacted.
func (t *task) headless(ctx context.Context, doing string) (string, error) {
	progress := t.reply
	progress.Answer = answerf(Info, "%s. Its answer will follow.", doing).about(t.Session)
	progress.About = subjectOf(t.Session)
	told := make(chan struct{})
	timer := time.AfterFunc(progressAfter, func() {
		if transport := progress.To.Transport; transport != "" {
			t.logError(ctx, t.outbox(transport).Put(t.name+"-progress", progress))
		}
		close(told)
	})
	said, err := t.sessions.RunHeadless(ctx, &t.Session, t.Text, time.Duration(t.ResumeTimeout))
	if !timer.Stop() {
		<-told
	}
	if errors.Is(err, context.Canceled) {
		return "", errors.New("it was stopped with the relay, and the turn may have run in part")
	}
	if err != nil {
		return "", err
	}
	ctx = context.WithoutCancel(ctx)
	t.logError(ctx, t.sessions.MarkAwaiting(ctx, t.Session))
	return t.clean(ctx, cmp.Or(said, "(It gave no answer.)")), nil
}

// askChoice is for a session of which only our record was left.
func (t *task) askChoice(ctx context.Context, cause error) *Answer {
	choice := &PendingChoice{Ref: t.Session.Ref, Text: t.Text, CreatedAt: time.Now()}
	if isDir(t.Session.Dir) {
		choice.Dir = t.Session.Dir
	}
	if _, err := t.savePending(ctx, choice); err != nil {
		return failure(errors.Join(cause, err)).Answer
	}
	t.forget(ctx)
	return choice.question(fmt.Sprintf("%s (%v.)", choice.missing(), cause))
}

func (t *task) forget(ctx context.Context) {
	t.forgotten = true
	t.logError(ctx, t.sessions.Forget(context.WithoutCancel(ctx), t.Session.Key))
}
