// Package relay connects a chat to coding agents: it passes on what they ask,
// and routes each reply to the right session.
//
// A message is one file, which moves from queue to queue by rename:
//
//	staged   it has been routed; the transport's cursor is saved before it moves on
//	jobs     it waits for its session, behind that session's earlier messages
//	started  it is being passed on; one that is found here is never run again
//	outbox   it has become an answer, and waits for the chat
//
// So it is always in exactly one place, whatever is killed. Jobs are done by a
// runner, a detached process per session, which lets a delivery or a long turn
// finish while the relay itself restarts.
package relay

import (
	"cmp"
	"context"
	"path/filepath"
	"time"

	"devtool/internal/agent"
	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/pane"
	"devtool/internal/relay/chat"
	"devtool/internal/run"
	"devtool/internal/store"
)

// Options is what a Relay works with.
type Options struct {
	Settings config.Settings
	// Dir is where new sessions start unless the settings say otherwise, and where relative paths in those start.
	Dir      string
	Panes    *pane.Client
	Redactor Redactor
	// Runner is the command that calls Work with the key that is appended to it.
	Runner run.Cmd
	// Logf is never given a message's text.
	Logf func(format string, args ...any)
}

// Relay holds no state of its own, so any number of processes may have one.
type Relay struct {
	Options
	sessions *agent.Sessions
	dir      string
}

// New reads nothing yet.
func New(options Options) (*Relay, error) {
	dir, err := store.UserDir()
	if err != nil {
		return nil, err
	}
	options.Redactor = options.Redactor.withoutToken(options.Settings.Relay.Telegram.Token)
	sessions, err := agent.Open(options.Settings.Agent, options.Panes)
	return &Relay{Options: options, sessions: sessions, dir: filepath.Join(dir, "relay")}, err
}

// entry is a message at any point of its way.
type entry struct {
	To      chat.Address `json:"to"` // the zero one for the command line
	ReplyTo string       `json:"replyTo,omitempty"`

	// While staged: what to save before it moves on.
	Cursor       string         `json:"cursor,omitempty"`
	SavePending  *PendingChoice `json:"keep,omitempty"`
	ClearPending *PendingChoice `json:"spend,omitempty"`

	Job    *job    `json:"job,omitempty"`
	Answer *Answer `json:"answer,omitempty"`

	// While in the outbox.
	About     subject       `json:"about,omitzero"`
	Waiting   *waiting      `json:"waiting,omitempty"`
	Parts     []string      `json:"parts,omitempty"`     // redacted, and not yet sent
	Attempted bool          `json:"attempted,omitempty"` // the first of Parts may have arrived
	Dialog    string        `json:"dialog,omitempty"`    // the id of the menu that it is about
	Buttons   []chat.Button `json:"buttons,omitempty"`   // redacted; they go with the last part
	NoticedAt time.Time     `json:"noticedAt,omitzero"`
}

// subject is what an outgoing message is about, and so what a reply to it means.
type subject struct {
	Key       string   `json:"key,omitempty"`
	RequestID string   `json:"requestId,omitempty"`
	Dirs      []string `json:"dirs,omitempty"` // whose repositories' patterns apply to the text
}

func (r *Relay) queue(name string) store.Queue[entry] {
	return store.Queue[entry]{Dir: filepath.Join(r.dir, name), Version: 1}
}

func (r *Relay) staged() store.Queue[entry]  { return r.queue("staged") }
func (r *Relay) started() store.Queue[entry] { return r.queue("started") }
func (r *Relay) jobs() store.Queue[entry]    { return r.queue("jobs") }

// outbox is the answers for one transport, or for the command line.
func (r *Relay) outbox(transport string) store.Queue[entry] {
	return r.queue(filepath.Join("outbox", cmp.Or(transport, "command-line")))
}

// read gives a queue's entry. One that is damaged is set aside and reported.
func (r *Relay) read(ctx context.Context, queue store.Queue[entry], name string) (entry, bool) {
	e, err := queue.Get(name)
	if err != nil {
		if path, moveErr := queue.SetAside(name); moveErr == nil {
			err = errs.Errorf("%w", err).WithHint("it is now %s", path)
		}
		r.logError(ctx, err)
		return e, false
	}
	return e, e.Job != nil || e.Answer != nil || e.Cursor != ""
}

// pause waits, and reports whether ctx is still good.
func pause(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
	case <-ctx.Done():
	}
	return ctx.Err() == nil
}
