package agent

import (
	"cmp"
	"slices"
	"time"

	"devtool/internal/pane"
	"devtool/internal/proc"
)

// State says whether a session has an agent. What that agent is doing is the
// pane.Activity of its worker.
type State string

// The values are the words that users and JSON see.
const (
	Running  State = "active"   // its agent is running, busy or not
	Stopped  State = "inactive" // it is only on disk
	Orphaned State = "orphaned" // its pane went away without the session ending
)

const (
	// staleAfter is when a session is marked as stale and, if it is nameless, its record dropped.
	staleAfter = 7 * 24 * time.Hour
	// awaitedFor is how long a session whose agent is gone still counts as waiting.
	awaitedFor = 24 * time.Hour
)

// Record is what we keep about a session. The runtime's own files hold the rest.
type Record struct {
	Key        string    `json:"key"`          // never changes; the ID, where that was known from the start
	ID         string    `json:"id,omitempty"` // the runtime's; "" until it has told us
	Runtime    string    `json:"runtime"`
	Label      string    `json:"label,omitempty"`
	Alias      string    `json:"alias,omitempty"`
	Dir        string    `json:"dir"`
	Transcript string    `json:"transcript,omitempty"`
	CreatedAt  time.Time `json:"createdAt"`
	SeenAt     time.Time `json:"seenAt"`

	Clues *clues `json:"sought,omitempty"` // how to recognise its files while ID is ""

	Places   []Place  `json:"places,omitempty"`
	Process  proc.ID  `json:"process,omitzero"` // its agent, where that runs outside tmux
	Host     proc.ID  `json:"host,omitzero"`    // the daemon that runs its hooks, and other sessions too
	Turn     proc.ID  `json:"turn,omitzero"`    // a headless run of ours
	Awaiting bool     `json:"awaiting,omitempty"`
	Request  *Request `json:"request,omitempty"`
	Asking   bool     `json:"asking,omitempty"` // what it awaits is the answer to a question of its own
	MidTurn  bool     `json:"midTurn,omitempty"`
	// ChangedAt is when a hook last changed what it waits for.
	ChangedAt time.Time `json:"changedAt,omitzero"`
}

// Session is a record, what the runtime's files add to it, or both.
type Session struct {
	Record
	Ref       string    `json:"ref"`           // the shortest handy name that resolves to it
	New       bool      `json:"new,omitempty"` // it is to be started, not resumed
	Summary   string    `json:"-"`             // may hold a secret, so it is never stored
	Branch    string    `json:"-"`
	UpdatedAt time.Time `json:"-"`

	firstPrompt string // a digest
}

// State looks at the running processes. It needs no call to tmux.
func (r Record) State() State {
	switch {
	case r.IsOpen() || running(r.Turn) || r.WorksInDaemon():
		return Running
	case len(r.Places) > 0 && !slices.ContainsFunc(r.Places, func(p Place) bool { return running(p.Pane) }):
		return Orphaned
	}
	return Stopped
}

// IsOpen reports whether the session has an interactive agent, in a pane or elsewhere.
func (r Record) IsOpen() bool {
	return running(r.Process) || slices.ContainsFunc(r.Places, func(p Place) bool { return running(p.Agent) && !p.atShell() })
}

func running(id proc.ID) bool {
	_, ok := id.Running()
	return ok
}

// AwaitsInput reports whether the agent has stopped for an answer or a permission.
func (r Record) AwaitsInput() bool {
	return r.Awaiting && (time.Since(r.SeenAt) < awaitedFor || r.State() == Running)
}

func (r *Record) stopAwaiting() {
	r.Awaiting = false
	r.Request = nil
	r.Asking = false
}

// LastPlace is the pane in which the session was last seen, or the zero Place.
func (r Record) LastPlace() Place {
	if len(r.Places) == 0 {
		return Place{}
	}
	return r.Places[len(r.Places)-1]
}

// Row is a session as `--json` prints it.
type Row struct {
	Ref         string    `json:"ref"`
	ID          string    `json:"id"`
	Runtime     string    `json:"runtime"`
	Label       string    `json:"label"`
	Summary     string    `json:"summary"`
	Folder      string    `json:"folder"`
	Branch      string    `json:"branch"`
	State       State     `json:"state"`
	AwaitsInput bool      `json:"awaitsInput"`
	Worker      string    `json:"worker"`
	PaneID      string    `json:"paneId"`
	UpdatedAt   time.Time `json:"updatedAt"`
	AgeSeconds  int64     `json:"ageSeconds"` // since UpdatedAt
	Stale       bool      `json:"stale"`

	Phase        pane.Phase `json:"phase"` // "" for a session that neither runs nor waits
	WaitingFor   pane.Need  `json:"waiting_for"`
	WaitingSince time.Time  `json:"waiting_since,omitzero"`
}

// Row observes the session now, without a call to tmux. Sessions.Rows also looks at its screen.
func (s Session) Row() Row {
	age := max(0, time.Since(s.UpdatedAt))
	place := s.LastPlace()
	row := Row{
		Ref: s.Ref, ID: s.ID, Runtime: s.Runtime, Label: s.Label, Summary: s.Summary, Folder: s.Dir, Branch: s.Branch,
		State: s.State(), AwaitsInput: s.AwaitsInput(), Worker: place.Worker, PaneID: place.ID,
		UpdatedAt: s.UpdatedAt.UTC().Truncate(time.Second), AgeSeconds: int64(age.Seconds()), Stale: age > staleAfter,
		Phase: s.phase(), WaitingFor: s.WaitingFor(),
	}
	if row.WaitingFor != "" {
		row.WaitingSince = s.reportedAt().UTC()
	}
	return row
}

// StateText is the session's phase or, where it has none, its state, for a person.
func (r Row) StateText() string {
	text := cmp.Or(string(r.Phase), string(r.State))
	if r.Stale && !r.AwaitsInput {
		return text + ", stale"
	}
	return text
}

// withDiskDetails adds what the runtime's files say to what we recorded.
func (s Session) withDiskDetails(disk Session) Session {
	s.Summary = disk.Summary
	s.Branch = disk.Branch
	s.Transcript = disk.Transcript
	s.Dir = cmp.Or(disk.Dir, s.Dir) // a hook reports wherever the agent has changed folder to
	if disk.UpdatedAt.After(s.UpdatedAt) {
		s.UpdatedAt = disk.UpdatedAt
	}
	return s
}
