package pane

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"devtool/internal/tmux"
)

// Activity is what a pane can be seen to do. No clock goes into it. It says
// nothing of a session's agent.State: a running agent may be Busy or AtPrompt.
type Activity string

// The values are the words that users and JSON see, under the name "state".
const (
	Busy     Activity = "active"   // something is running
	AtPrompt Activity = "inactive" // a shell or an agent is at its prompt
	Orphaned Activity = "orphaned" // the pane is gone
)

// Status is one look at a pane.
type Status struct {
	Activity Activity
	// NeedsInput is set only when a question is on the screen, never for silence.
	NeedsInput   bool
	Dialog       *Dialog
	Foreground   Foreground
	LastActivity time.Time // zero when orphaned

	Phase        Phase
	WaitingFor   Need
	WaitingSince time.Time // zero when it waits for nothing
	ExitStatus   int       // of a program that crashed, as a shell would give it

	working  bool // an agent's screen says that it is
	midTurn  bool // or its hook does
	reported bool // a hook vouches for WaitingFor
	screen   string
}

// goneStatus is that of a pane which tmux no longer has.
func goneStatus() Status { return Status{Activity: Orphaned, Phase: Gone} }

// signalStatus is what a shell adds to the number of the signal that killed a program.
const signalStatus = 128

// statusOfDead is that of a pane whose program has ended.
func statusOfDead(p tmux.Pane) Status {
	s := goneStatus()
	if p.Crashed() {
		s.Phase = Crashed
		s.ExitStatus = cmp.Or(p.ExitStatus, signalStatus+p.ExitSignal)
	}
	return s
}

// Idle is the time since the last output in the pane's window.
func (s Status) Idle() time.Duration { return max(0, time.Since(s.LastActivity)) }

// Status looks at the pane. One that is gone is Orphaned, which is no error.
func (t *Target) Status(ctx context.Context) (Status, error) {
	status, err := t.look(ctx)
	if !errors.Is(err, ErrStale) {
		return status, err
	}
	view, _ := t.Pane.Check(ctx) // it fails, but describes a dead pane
	if !view.Is(t.Pane.Ref) {
		return goneStatus(), nil
	}
	return statusOfDead(view.Pane), nil
}

func (t *Target) look(ctx context.Context) (Status, error) {
	view, err := t.capture(ctx, 0)
	if err != nil {
		return Status{}, err
	}
	status := t.client.statusOf(view, t.client.reports())
	if t.Worker != nil && t.Slot.Index == 0 && !t.readOnly {
		t.client.showStatus(ctx, t.Worker, view.Pane, status)
	}
	return status, nil
}

// statusOf joins a live pane's screen, its processes and its agent's report.
func (c *Client) statusOf(view tmux.View, reports map[string]Report) Status {
	return c.reader().observe(view, foregroundOf(view.Pane)).withReport(reports[view.Mark], time.Now())
}

func (r *reader) observe(view tmux.View, f Foreground) Status {
	s := Status{Activity: Busy, Foreground: f, LastActivity: view.Activity, screen: view.Text}
	if f.atPrompt() {
		s.Activity = AtPrompt
		return s
	}
	screen := parseScreen(view.Text)
	s.Dialog = r.findDialog(screen, f.line)
	s.working = r.showsWork(screen, f.line)
	// Unless the cursor is at the left edge, it is taken to be on the last line.
	var cursorLine screenLine
	if view.CursorX > 0 && len(screen) > 0 {
		cursorLine = screen[len(screen)-1]
	}
	s.NeedsInput = s.Dialog != nil || asksQuestion(cursorLine.text, f.line)
	if s.NeedsInput || s.working {
		return s
	}
	if f.Shell == "" && r.showsPrompt(screen, cursorLine, f.line) {
		s.Activity = AtPrompt
	}
	return s
}

// footerLines is how far from the bottom an agent keeps its input line.
const footerLines = 8

// showsPrompt believes a line such as "> build" only of a program that reads
// single keys: npm prints those too.
func (r *reader) showsPrompt(screen []screenLine, cursorLine screenLine, line terminalMode) bool {
	isIdleSign := func(l screenLine) bool { return l.text != "" && matchesAny(r.idle, l.text) }
	if line.raw() {
		footer := screen[max(0, len(screen)-footerLines):]
		return slices.ContainsFunc(footer, screenLine.isPrompt) || slices.ContainsFunc(footer, isIdleSign)
	}
	return isIdleSign(cursorLine) || cursorLine.isPrompt() && !strings.Contains(cursorLine.text, " ")
}

// asksQuestion recognises a yes-or-no question, and a password prompt by its hidden input.
func asksQuestion(text string, line terminalMode) bool {
	if line.canonical && !line.echo && strings.HasSuffix(text, ":") {
		return true
	}
	text = strings.TrimRight(squash(text), "?:")
	return slices.ContainsFunc([]string{"[y/n]", "(y/n)", "[yes/no]", "(yes/no)", "(yes/no/[fingerprint])"},
		func(choices string) bool { return strings.HasSuffix(text, choices) })
}
