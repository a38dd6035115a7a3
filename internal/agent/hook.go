package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/proc"
	"devtool/internal/store"
)

// NoticeLife is how long a notice waits for a relay.
const NoticeLife = staleAfter

// Notice tells the relay that an agent has stopped for its owner.
type Notice struct {
	Key       string    `json:"key"`
	Ref       string    `json:"ref"`
	Runtime   string    `json:"runtime"`
	Dir       string    `json:"dir"`
	At        time.Time `json:"at"`
	Text      string    `json:"text"`                // already redacted
	RequestID string    `json:"requestId,omitempty"` // set when it asks for a permission
}

// Notices is the queue that hooks add to.
func (s *Sessions) Notices() store.Queue[Notice] {
	return store.Queue[Notice]{Dir: filepath.Join(s.dir, "notices"), Version: 1}
}

// Headless reports whether this process was started by a headless run of ours.
func Headless() bool { return os.Getenv(headlessVariable) != "" }

// Cleaner redacts a text from a session in dir. whole is false if it had to be cut or withheld.
type Cleaner func(ctx context.Context, dir, text string) (cleaned string, whole bool)

// Observe records a hook's event.
func (s *Sessions) Observe(ctx context.Context, e Event, clean Cleaner) error {
	r, ok := s.runtime(e.runtime)
	if !ok {
		return fmt.Errorf("%q is not an agent runtime", e.runtime)
	}
	state, _ := s.file().Load() // the update below reports it
	earlier := state.first(e.concerns)
	if e.kind == toolFinished && earlier != nil && !earlier.Awaiting {
		return nil // by far the most frequent event, and it tells nothing new
	}
	at := s.whereabouts(ctx, r, state, earlier)
	// Should the record fail to be written, its owner still hears of the event.
	session := Session{Record: Record{Key: e.id, ID: e.id, Runtime: e.runtime, Dir: e.dir, Transcript: e.transcript}}
	notify := e.kind == turnFinished || e.kind == permissionAsked
	err := s.update(ctx, func(state *records) error {
		record := state.claim(e, at.place, session.Record)
		state.locate(record, e, at)
		notify = record.apply(e)
		sessions := finish(state.sessions())
		session = sessions[slices.IndexFunc(sessions, func(c Session) bool { return c.Key == record.Key })]
		return nil
	})
	if e.kind == promptSubmitted {
		err = errors.Join(err, s.acknowledge(session.Key, e.text))
	}
	if !notify {
		return err
	}
	notice := Notice{Key: session.Key, Ref: cmp.Or(session.Ref, e.id), Runtime: r.Name, Dir: session.Dir, At: time.Now(), Text: e.text}
	if e.kind == permissionAsked {
		full, _ := e.target()
		notice.Text = strings.TrimPrefix(e.tool+": "+full, ": ")
		notice.RequestID = cmp.Or(session.Request, newRequest(e, nil)).ID
	} else if notice.Text == "" {
		notice.Text = r.lastAnswer(session)
	}
	var whole bool
	if notice.Text, whole = clean(ctx, session.Dir, notice.Text); !whole {
		notice.RequestID = "" // what cannot be shown cannot be approved
	}
	s.Notices().Expire(NoticeLife)
	return errors.Join(err, s.Notices().Put(store.NewName(), notice))
}

func (e Event) concerns(record Record) bool { return record.Runtime == e.runtime && record.ID == e.id }

// claim finds the event's record, or the one that is waiting to learn its id.
func (r *records) claim(e Event, place Place, fresh Record) *Record {
	key := os.Getenv(keyVariable)
	record := r.first(e.concerns)
	if record == nil {
		// The key serves only until the pane is recorded: tmux passes it on to later panes.
		record = r.first(func(c Record) bool {
			last := c.LastPlace()
			return c.ID == "" && c.Runtime == e.runtime && (c.Key == key && last.ID == "" || last.Pane == place.Pane && running(last.Agent))
		})
	}
	if record == nil {
		return r.add(fresh)
	}
	record.ID, record.Sought, record.SeenAt = e.id, nil, time.Now()
	record.Dir, record.Transcript = cmp.Or(record.Dir, e.dir), cmp.Or(e.transcript, record.Transcript)
	return record
}

// position is where the agent that ran the hook is: in a pane, or only a process.
type position struct {
	place   Place
	process proc.ID
}

func (s *Sessions) whereabouts(ctx context.Context, r Runtime, state records, earlier *Record) position {
	line := ancestors()
	var at position
	caller, known := r.caller(line)
	if known {
		at.process = caller.ID
	}
	socket, _, _ := strings.Cut(os.Getenv("TMUX"), ",")
	paneID := os.Getenv("TMUX_PANE")
	if paneID == "" {
		return at
	}
	if earlier != nil { // spares a call to tmux
		if last := earlier.LastPlace(); last.ID == paneID && last.Agent == caller.ID && last.Staleness() == Usable {
			return position{place: last}
		}
	}
	place, err := s.placeOfPane(ctx, socket, paneID)
	if err != nil {
		return at
	}
	agent, ok := r.occupant(place, line)
	// An agent that another agent runs as a tool shares its terminal, but does not read it.
	above := line[slices.IndexFunc(line, func(p proc.Info) bool { return p.ID == agent })+1:]
	nested := agent == caller.ID && state.first(func(other Record) bool {
		outer := other.LastPlace()
		return other.Key != cmp.Or(earlier, &Record{}).Key && other.ID != "" && outer.Pane == place.Pane &&
			slices.ContainsFunc(above, func(p proc.Info) bool { return p.ID == outer.Agent && !p.ReadsCommands() })
	}) != nil
	if !ok || nested {
		return at
	}
	place.Agent = agent
	return position{place: place}
}

func (r *records) locate(record *Record, e Event, at position) {
	switch {
	case e.kind == sessionEnded:
		record.Process = proc.ID{}
		record.Places = slices.DeleteFunc(record.Places, func(p Place) bool { return p.Pane == at.place.Pane || !running(p.Agent) })
	case at.place.ID != "":
		r.occupy(record, at.place)
	default:
		for i := range r.Sessions { // one process has one session at a time
			if r.Sessions[i].Process == at.process {
				r.Sessions[i].Process = proc.ID{}
			}
		}
		record.Process = at.process
	}
}

// apply changes what the session is waiting for, and says whether that is news.
func (r *Record) apply(e Event) (notify bool) {
	switch e.kind {
	case promptSubmitted, sessionEnded:
		r.Awaiting, r.Request = false, nil
	case toolFinished:
		if r.Request == nil || r.Request.Call == "" || r.Request.Call == e.call() {
			r.Awaiting, r.Request = false, nil
		}
	case turnFinished:
		r.Awaiting, r.Request, notify = true, nil, true
	case idle:
		r.Awaiting, notify = true, !r.Awaiting
	case permissionAsked:
		// A notification that follows a request is about that request.
		if notify = e.tool != "" || r.Request == nil || r.Request.Call == ""; notify {
			r.Awaiting, r.Request = true, newRequest(e, r.Request)
		}
	}
	return notify
}
