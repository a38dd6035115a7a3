package relay

import (
	"fmt"
	"strings"

	"devtool/internal/agent"
	"devtool/internal/errs"
)

// Outcome is what became of a message.
type Outcome string

// The outcomes.
const (
	Info         Outcome = "info"          // help, a list, a status or a notification
	Delivered    Outcome = "delivered"     // the agent in the pane acknowledged it
	Unconfirmed  Outcome = "unconfirmed"   // it may have arrived, and is not sent again
	Resumed      Outcome = "resumed"       // it was added by the runtime's own resume
	Created      Outcome = "created"       // it began a new session
	ChoiceNeeded Outcome = "choice_needed" // it is kept until a runtime is chosen
	Cancelled    Outcome = "cancelled"
	Approved     Outcome = "approved"
	Answered     Outcome = "answered" // an option of a menu was picked
	Denied       Outcome = "denied"
	Ambiguous    Outcome = "ambiguous" // it could be for several sessions
	Refused      Outcome = "refused"   // nothing was sent
	Failed       Outcome = "failed"
)

// Why a session was not reached through a pane.
const (
	reasonStale      = "tmux_stale"
	reasonSendFailed = "tmux_send_failed"
	reasonDaemon     = "daemon"
	reasonNoTmux     = "tmux_unavailable"
)

// Answer is what the relay says back.
type Answer struct {
	Outcome   Outcome `json:"outcome"`
	Reason    string  `json:"reason,omitempty"`
	Ref       string  `json:"ref,omitempty"`
	SessionID string  `json:"sessionId,omitempty"`
	Runtime   string  `json:"runtime,omitempty"`
	PaneID    string  `json:"paneId,omitempty"`
	Text      string  `json:"text"`
}

// Tag starts every message about a session, so that a quote of it names the
// session even where the transport gives no id.
func (a Answer) Tag() string {
	if a.Ref == "" {
		return ""
	}
	return "[@" + a.Ref + "] "
}

// ExitStatus is for the command line. Unconfirmed is 0, lest a script send it again.
func (a Answer) ExitStatus() int {
	switch a.Outcome {
	case Ambiguous, Refused:
		return errs.ExitRefused
	case Failed:
		return errs.ExitFailed
	}
	return 0
}

func answerf(outcome Outcome, format string, args ...any) *Answer {
	return &Answer{Outcome: outcome, Text: fmt.Sprintf(format, args...)}
}

func (a *Answer) about(session agent.Session) *Answer {
	a.Ref = session.Ref
	a.SessionID = session.ID
	a.Runtime = session.Runtime
	return a
}

// errorText makes sentences of an error and its hint.
func errorText(err error) string {
	text := strings.TrimSuffix(err.Error(), ".") + "."
	if hint := errs.Hint(err); hint != "" {
		text += "\nHint: " + hint
	}
	return text
}

const helpText = `Reply to a message to answer its session, or write:
@ref TEXT: send TEXT to that session
new LABEL: TEXT: start a session
status @ref: how it stands
list: the recent sessions
yes, no: answer a permission request
1, 2, …: in reply to a menu, pick that option
A ref is an alias, a worker, an id, or six or more characters of one. Any other text goes to the one session that is waiting.`
