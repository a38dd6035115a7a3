package pane

import (
	"encoding/json"
	"time"
)

// Phase is the one word by which people know what a worker is doing.
type Phase string

// The values are the words that users and JSON see.
const (
	Working Phase = "working"
	Blocked Phase = "blocked" // it cannot go on without an answer
	Done    Phase = "done"    // it is at its prompt
	Crashed Phase = "crashed" // its program failed, and tmux has kept the pane
	Gone    Phase = "orphaned"
)

// Need is what a worker or a session is waiting for. The zero value is nothing, and null in JSON.
type Need string

// The values are the words that users and JSON see, under the name "waiting_for".
const (
	NeedsPermission Need = "permission"
	NeedsAnswer     Need = "question"
	NeedsReply      Need = "reply" // its turn is over
)

// MarshalJSON writes no need as null.
func (n Need) MarshalJSON() ([]byte, error) {
	if n == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(n))
}

// Phase is that of a running agent with this need.
func (n Need) Phase() Phase {
	switch n {
	case "":
		return Working
	case NeedsReply:
		return Done
	}
	return Blocked
}

// Report is what the hooks of a pane's agent last said. The zero value says nothing.
type Report struct {
	WaitingFor Need
	MidTurn    bool
	At         time.Time
}

// interruptedAfter is how long a prompt must be still before it outweighs a hook that said
// that a turn began. An agent at work animates its screen, and reports no interrupt.
const interruptedAfter = 3 * time.Second

// withReport settles the phase of a live pane from its screen and its agent's hooks.
func (s Status) withReport(report Report, now time.Time) Status {
	s.WaitingFor = s.need(report, now)
	s.Phase = s.WaitingFor.Phase()
	if s.Foreground.Shell != "" && s.Activity == AtPrompt {
		s.Phase = Done
	}
	s.midTurn = report.MidTurn
	s.reported = s.WaitingFor != "" && s.WaitingFor == report.WaitingFor
	switch {
	case s.reported:
		s.WaitingSince = report.At
	case s.WaitingFor != "":
		s.WaitingSince = s.LastActivity
	}
	return s
}

// need believes what the screen shows plainly, and the hooks for the rest. No hook
// tells of a denial or an interrupt, so a prompt that was drawn later outweighs them.
func (s Status) need(report Report, now time.Time) Need {
	showsPrompt := s.Activity == AtPrompt
	promptIsNewer := showsPrompt && s.LastActivity.After(report.At)
	interrupted := promptIsNewer && now.Sub(s.LastActivity) > interruptedAfter
	reportedBlocked := report.WaitingFor.Phase() == Blocked
	switch {
	case showsPrompt && s.Foreground.Shell != "":
		return ""
	case reportedBlocked && s.Dialog != nil:
		return report.WaitingFor
	case s.Dialog.AsksPermission():
		return NeedsPermission
	case s.NeedsInput:
		return NeedsAnswer
	case s.working:
		return ""
	case reportedBlocked && !promptIsNewer:
		return report.WaitingFor
	case report.MidTurn && !interrupted:
		return ""
	case showsPrompt || report.WaitingFor == NeedsReply:
		return NeedsReply
	}
	return ""
}

// reports is what agents have said, by the mark of their pane.
func (c *Client) reports() map[string]Report {
	if c.Reports == nil {
		return nil
	}
	return c.Reports()
}
