package worktree

import (
	"fmt"
	"time"
)

// Event is something that happens while work is under way: one of the types in
// this file. Its text may come from anywhere, so make it safe before showing it.
type Event interface{ event() }

// Busy starts a wait, which lasts until the next Idle.
type Busy struct {
	Label string
	// MayPrompt means that git may ask for a password meanwhile, so nothing should be redrawn.
	MayPrompt bool
	// LastLine gives the latest line of output, from any goroutine. It is nil with MayPrompt.
	LastLine func() string
}

// Idle ends the wait that Busy started.
type Idle struct{}

// StepDone is a step that succeeded.
type StepDone struct {
	Label string
	Took  time.Duration
}

// StepFailed is a step of set-up that failed. The error is returned as well.
type StepFailed struct {
	Label  string
	Took   time.Duration
	Output []string // its last lines
}

// StepSkipped is a step that was not needed, or not allowed.
type StepSkipped struct{ Label, Reason string }

// Removing comes just before the folder at Path is deleted. A process that is
// in it should move out; the main worktree stays.
type Removing struct{ Path, MainPath string }

// Note says what is going on.
type Note struct{ Text string }

// Warning is trouble that the work goes on in spite of. It may have several lines.
type Warning struct{ Text string }

// Hint follows a warning with what a person can do about it.
type Hint struct{ Text string }

// Failure is an error with one of several worktrees. The last such error is returned instead.
type Failure struct{ Err error }

func (Busy) event()        {}
func (Idle) event()        {}
func (StepDone) event()    {}
func (StepFailed) event()  {}
func (StepSkipped) event() {}
func (Removing) event()    {}
func (Note) event()        {}
func (Warning) event()     {}
func (Hint) event()        {}
func (Failure) event()     {}

func (p *Project) emit(event Event) {
	if p.options.Events != nil {
		p.options.Events(event)
	}
}

func (p *Project) warnf(format string, args ...any) { p.emit(Warning{fmt.Sprintf(format, args...)}) }

func (p *Project) stepDone(label string, start time.Time) { p.emit(StepDone{label, time.Since(start)}) }

// waitOnNetwork reports a wait during which git may ask for a password.
func (p *Project) waitOnNetwork(label string) (done func()) {
	p.emit(Busy{Label: label, MayPrompt: true})
	return func() { p.emit(Idle{}) }
}
