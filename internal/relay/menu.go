package relay

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"devtool/internal/agent"
	"devtool/internal/pane"
	"devtool/internal/relay/chat"
	"devtool/internal/store"
	"devtool/internal/words"
)

// maxButtonLabel is about what a phone shows of one.
const maxButtonLabel = 60

// pick is an option of one menu, as it was shown in a message.
type pick struct {
	Menu      string `json:"menu"`
	Number    int    `json:"number"`
	RequestID string `json:"requestId,omitempty"` // the permission request that opened it
}

// pickIn reads a pressed button, or a number in reply to a message that showed a menu. It may give nil.
func pickIn(m chat.Message, q quoted) *pick {
	if m.Pressed != nil {
		return &pick{Menu: m.Pressed.Menu, Number: m.Pressed.Number, RequestID: q.requestID}
	}
	number, err := strconv.Atoi(normalizeReply(m.Text))
	if err != nil || q.menu == "" {
		return nil
	}
	return &pick{Menu: q.menu, Number: number, RequestID: q.requestID}
}

// offer binds a message to a menu, gives it the options as buttons, and returns the menu's words.
// What cannot be shown whole cannot be answered from the chat.
func (r *Relay) offer(ctx context.Context, e *entry, dir string, menu *pane.Dialog) string {
	text, whole := r.Redactor.Clean(ctx, dir, menu.Text)
	if !whole {
		return text
	}
	e.Dialog = menu.ID
	e.Buttons = nil
	for i, option := range menu.NumberedOptions() {
		label, _ := r.Redactor.Clean(ctx, dir, option)
		e.Buttons = append(e.Buttons, chat.Button{Label: words.Truncate(label, maxButtonLabel), Menu: menu.ID, Number: i + 1})
	}
	return text + "\n\nPick an option, or reply with its number."
}

// refuseAtMenu shows the menu that kept a message from being typed.
func (t *task) refuseAtMenu(ctx context.Context, place agent.Place) *Answer {
	status, _ := t.Panes.At(place.Ref).Status(ctx) // it may have closed since
	answer := answerf(Refused, "Not delivered: pane %s is showing a menu, which text cannot answer. Answer that, then send this again.", place.ID)
	switch menu := status.Dialog; {
	case menu == nil:
	case menu.Agent != "":
		answer.Text = fmt.Sprintf("Not delivered: sending to pane %s failed: it is showing a permission dialog. "+
			"Answer that with yes or no, then send this again.", place.ID)
	case t.reply.To.Transport != "":
		answer.Text += "\n\n" + t.offer(ctx, &t.reply, t.Session.Dir, menu)
	default:
		answer.Text += fmt.Sprintf("\n\n%s\n\nPick one with: devtool pane orc answer %s N", t.clean(ctx, menu.Text), place.ID)
	}
	answer.Reason = reasonSendFailed
	return answer
}

// answerMenu picks an option only of the very menu that was shown.
func (t *task) answerMenu(ctx context.Context) *Answer {
	asked := time.Now()
	place, staleness := t.Session.UsablePlace()
	if staleness != agent.Usable {
		return t.noPaneToAnswer(staleness)
	}
	open := t.Session.Request
	if t.Pick.RequestID != "" && (open == nil || open.ID != t.Pick.RequestID) {
		return answerf(Refused, "Nothing was answered: that request is no longer open.")
	}
	menu, err := t.Panes.At(place.Ref).Choose(ctx, t.Pick.Menu, t.Pick.Number)
	var answer *Answer
	switch {
	case errors.Is(err, pane.ErrUnconfirmed):
		answer = answerf(Unconfirmed, "Answered, but not confirmed. It will not be answered again. %v", err)
	case err != nil:
		return answerf(Refused, "Nothing was answered. %v", err)
	default:
		answer = answerf(Answered, "Picked %s", t.clean(ctx, menu.NumberedOptions()[t.Pick.Number-1]))
	}
	t.logError(ctx, t.sessions.MarkAnswered(ctx, t.Session.Key, asked))
	answer.PaneID = place.ID
	return answer
}

func (t *task) noPaneToAnswer(staleness agent.Staleness) *Answer {
	answer := answerf(Refused, "Nothing was answered: its pane %s.", staleness)
	if t.Session.IsHosted() {
		answer.Text += fmt.Sprintf(" It runs in %s's background server, so answer it in a terminal. "+
			"Sessions that devtool starts can be answered from here.", t.Session.Runtime)
	}
	return answer
}

// menuWatch finds the menus that no hook reports, such as whether to trust a folder.
type menuWatch struct {
	*Relay
	senders []*sender
	seen    map[string]sighting // by session
}

type sighting struct {
	menu      string
	announced bool
}

// pass announces a menu the second time that it is seen, since a hook may be about to.
func (w *menuWatch) pass(ctx context.Context) error {
	known, err := w.sessions.Known()
	seen := map[string]sighting{}
	for _, session := range known {
		place, staleness := session.UsablePlace()
		// A request has its own notice, and after a turn only the person at the terminal opens a menu.
		isReported := session.Request != nil || session.Awaiting && !session.Asking
		if staleness != agent.Usable || isReported {
			continue
		}
		status, _ := w.Panes.At(place.Ref).Status(ctx) // the next pass looks again
		if status.Dialog == nil {
			continue
		}
		before := w.seen[session.Key]
		seen[session.Key] = sighting{menu: status.Dialog.ID, announced: before.menu == status.Dialog.ID}
		if before.menu == status.Dialog.ID && !before.announced {
			err = errors.Join(err, w.announceMenu(ctx, session, status.Dialog))
		}
	}
	w.seen = seen
	return err
}

func (w *menuWatch) announceMenu(ctx context.Context, session agent.Session, menu *pane.Dialog) (err error) {
	e := entry{About: subjectOf(session)}
	text := w.offer(ctx, &e, session.Dir, menu)
	e.Answer = answerf(Info, "A question (%s in %s):\n\n%s", session.Runtime, folderName(session.Dir), text).about(session)
	for _, c := range w.senders {
		e.To = w.followed(session.Key, c.transport.Name())
		err = errors.Join(err, c.queue.Put(store.NewName(), e))
	}
	return err
}

// watch looks for what the agents' hooks do not tell.
func (r *Relay) watch(ctx context.Context, senders []*sender) error {
	menus := menuWatch{Relay: r, senders: senders}
	for pause(ctx, sweepEvery) {
		err := errors.Join(r.sessions.NoticeEndedTurns(ctx, r.Redactor.Clean), menus.pass(ctx))
		if ctx.Err() == nil {
			r.logError(ctx, err)
		}
	}
	return nil
}
