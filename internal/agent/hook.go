package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"devtool/internal/store"
)

// Headless reports whether this process was started by a headless run of ours.
func Headless() bool { return os.Getenv(headlessVariable) != "" }

// Observe records a hook's event, and gives what the hook is to tell the agent.
func (s *Sessions) Observe(ctx context.Context, e Event, clean Cleaner) (reply HookReply, err error) {
	r, ok := s.runtime(e.runtime)
	if !ok {
		return reply, fmt.Errorf("%q is not an agent runtime", e.runtime)
	}
	state, _ := s.file().Load() // the update below reports it
	earlier := state.first(e.concerns)
	if e.kind == toolFinished && earlier != nil && earlier.MidTurn {
		return reply, nil // by far the most frequent event, and it tells nothing new
	}
	at := s.findPosition(ctx, r, e, state, earlier)
	if e.kind == sessionEnded && earlier.lostItsPane(at) {
		return reply, nil // it was hung up on, and is to be found by that pane when it is resumed or answered
	}
	// Should the record fail to be written, its owner still hears of the event.
	session := Session{Record: Record{Key: e.id, ID: e.id, Runtime: e.runtime, Dir: e.dir, Transcript: e.transcript}}
	notify := e.kind == turnFinished || e.kind == permissionAsked
	err = s.update(ctx, func(state *records) error {
		record := state.recordFor(e, at.place, session.Record)
		state.setPosition(record, e, at)
		notify = record.apply(e)
		record.noteProgress(e, notify)
		sessions := nameAndSort(state.sessions())
		session = sessions[slices.IndexFunc(sessions, func(c Session) bool { return c.Key == record.Key })]
		return nil
	})
	if e.kind == promptSubmitted {
		wasOurs, receiptErr := s.acknowledge(session.Key, e.text)
		err = errors.Join(err, receiptErr)
		if wasOurs && asTyped(e.text) != e.text {
			reply.Specific = hookOutput{Event: "UserPromptSubmit", Context: ownWords}
		}
	}
	if notify {
		s.Notices().Expire(NoticeLife)
		err = errors.Join(err, s.Notices().Put(store.NewName(), r.newNotice(ctx, session, e, clean)))
	}
	s.showPhase(ctx, at.place, session.Record, e)
	return reply, err
}

// lostItsPane reports whether the session ran in a pane that is no longer there. r may be nil.
func (r *Record) lostItsPane(at position) bool {
	return r != nil && len(r.Places) > 0 && at.place.ID == "" && !running(r.LastPlace().Pane)
}

func (e Event) concerns(record Record) bool { return record.Runtime == e.runtime && record.ID == e.id }

// recordFor finds the event's record, or the one that is waiting to learn its id, or adds fresh.
func (r *records) recordFor(e Event, place Place, fresh Record) *Record {
	record := r.first(e.concerns)
	if record == nil {
		record = r.first(func(c Record) bool { return c.ID == "" && c.Runtime == e.runtime && c.wasStartedAt(place) })
	}
	if record == nil {
		return r.add(fresh)
	}
	record.ID = e.id
	record.Clues = nil
	record.SeenAt = time.Now()
	record.Dir = cmp.Or(record.Dir, e.dir)
	record.Transcript = cmp.Or(e.transcript, record.Transcript)
	return record
}

// wasStartedAt reports whether the agent whose hook we are, at place, is the record's.
func (r Record) wasStartedAt(place Place) bool {
	last := r.LastPlace()
	// The key serves only until the pane is recorded: tmux passes it on to later panes.
	if last.ID == "" && r.Key == os.Getenv(keyVariable) {
		return true
	}
	return last.Pane == place.Pane && running(last.Agent)
}

// apply changes what the session is waiting for, and says whether that is news.
func (r *Record) apply(e Event) (notify bool) {
	knowsCall := r.Request != nil && r.Request.Call != ""
	switch e.kind {
	case promptSubmitted, sessionEnded:
		r.stopAwaiting()
	case toolFinished:
		if !knowsCall || r.Request.Call == e.call() {
			r.stopAwaiting()
		}
	case turnFinished:
		r.stopAwaiting()
		r.Awaiting = true
		return true
	case idle, questionAsked:
		notify = !r.Awaiting
		r.Awaiting = true
		r.Asking = r.Asking || e.asksQuestion()
		return notify
	case permissionAsked:
		if e.tool == "" && knowsCall { // a notification that follows a request is about that request
			return false
		}
		r.Awaiting = true
		r.Asking = e.asksQuestion()
		r.Request = newRequest(e, r.Request)
		return true
	}
	return false
}

// noteProgress follows apply, which has said whether the event began a wait.
func (r *Record) noteProgress(e Event, beganWaiting bool) {
	if e.kind == otherEvent {
		return
	}
	r.MidTurn = !r.Awaiting && e.kind != sessionEnded
	if beganWaiting || r.MidTurn {
		r.ChangedAt = time.Now()
	}
}
