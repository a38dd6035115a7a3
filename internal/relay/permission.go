package relay

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"devtool/internal/agent"
	"devtool/internal/pane"
	"devtool/internal/relay/chat"
)

// dialogWindow is how soon after a request a dialog must open to be taken for its own.
const dialogWindow = 3 * time.Second

// verdict is a yes or a no for one request.
type verdict struct {
	Allow     bool       `json:"allow"`
	RequestID string     `json:"requestId"`
	Quoted    bool       `json:"quoted,omitempty"` // its sender has the request before their eyes
	Written   chat.Stamp `json:"written,omitzero"`
}

// whyNotAnswer says why a verdict may not be given to the dialog on the screen, or
// "". shown is the zero sentRecord if the request has not gone to the verdict's chat.
func whyNotAnswer(v verdict, fromChat bool, shown sentRecord, open *agent.Request, dialog *pane.Dialog) string {
	writtenAfterShown := shown.RequestID != "" && v.Written.After(shown.Stamp)
	switch {
	case open == nil || dialog == nil:
		return "that request is no longer open"
	case open.ID != v.RequestID:
		return "that request is no longer open, and the agent is asking something else"
	case fromChat && !v.Quoted && !writtenAfterShown:
		return "the open request had not been shown when you wrote this; reply to its message"
	case shown.Dialog != "" && shown.Dialog != dialog.ID, shown.Dialog == "" && !open.AppearsIn(dialog.Text):
		return "the dialog on the screen is not the request that was shown, or does not show all of it"
	}
	return ""
}

func (t *task) answerRequest(ctx context.Context) *Answer {
	asked := time.Now()
	place, staleness := t.Session.UsablePlace()
	var status pane.Status
	var err error
	target := t.Panes.At(place.Ref)
	if staleness == agent.Usable {
		if status, err = target.Status(ctx); err != nil {
			return failure(err).Answer
		}
	}
	open := t.Session.Request
	if open != nil && status.Dialog == nil && time.Since(t.Session.SeenAt) > dialogWindow {
		// It was answered at the terminal, and no hook tells of a no.
		t.logError(ctx, t.sessions.MarkAnswered(ctx, t.Session.Key, t.Session.SeenAt))
	}
	if staleness != agent.Usable {
		return t.noPaneToAnswer(staleness)
	}
	shown := t.recallSent(ctx, t.reply.To, "request", t.Verdict.RequestID)
	if why := whyNotAnswer(*t.Verdict, t.reply.To.Transport != "", shown, open, status.Dialog); why != "" {
		return answerf(Refused, "Nothing was answered: %s.", why)
	}
	_, err = target.Answer(ctx, status.Dialog.ID, t.Verdict.Allow)
	answer := answerf(Denied, "Denied request %s.", open.ID)
	switch {
	case errors.Is(err, pane.ErrUnconfirmed):
		answer = answerf(Unconfirmed, "Answered, but not confirmed. It will not be answered again. %v", err)
	case err != nil:
		answer = answerf(Refused, "Nothing was answered. %v", err)
	case t.Verdict.Allow:
		answer = answerf(Approved, "Approved request %s, this once.", open.ID)
	}
	if answer.Outcome != Refused {
		t.logError(ctx, t.sessions.MarkAnswered(ctx, t.Session.Key, asked))
	}
	if answer.Outcome == Denied { // the agent stops, and no hook says so
		t.logError(ctx, t.sessions.MarkAwaiting(ctx, t.Session))
	}
	answer.PaneID = place.ID
	return answer
}

// attachDialog notes which dialog opened with a request, and reports whether
// its notification need wait no longer. The hook runs before the dialog is drawn.
func (r *Relay) attachDialog(ctx context.Context, e *entry) bool {
	if e.About.RequestID == "" || e.Dialog != "" || time.Since(e.NoticedAt) > dialogWindow {
		return true
	}
	session, err := r.sessions.Current(agent.Session{Record: agent.Record{Key: e.About.Key}})
	place, staleness := session.UsablePlace()
	if err != nil || staleness != agent.Usable {
		return true
	}
	open := session.Request
	if open == nil || open.ID != e.About.RequestID || open.Contested {
		return true
	}
	status, _ := r.Panes.At(place.Ref).Status(ctx) // without it, the dialog must spell the request out
	if status.Dialog == nil {
		return false
	}
	// One that does not spell it out may be an older dialog, about to be replaced.
	mayBeOther := open.Subject != "" && !open.AppearsIn(status.Dialog.Text)
	if mayBeOther && time.Since(e.NoticedAt) < dialogWindow/2 {
		return false
	}
	if mayBeOther && session.IsHosted() { // its terminal can have turned to another session
		return true
	}
	menu := r.offer(ctx, e, session.Dir, status.Dialog)
	e.Dialog = status.Dialog.ID
	if session.Asking {
		e.Answer.Text = fmt.Sprintf("A question (%s in %s):\n\n%s", session.Runtime, folderName(session.Dir), menu)
	} else if e.Buttons != nil { // not every transport shows them
		options, _ := r.Redactor.Clean(ctx, session.Dir, strings.Join(status.Dialog.NumberedOptions(), "\n"))
		e.Answer.Text += "\nOr pick an option:\n" + options
	}
	return true
}
