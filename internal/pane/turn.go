package pane

import (
	"context"
	"errors"
	"time"

	"devtool/internal/tmux"
)

// Turn is what came of a message.
type Turn struct {
	Status
	Output []string // the lines that appeared
}

const (
	// endSettle is how long a prompt must hold still, since one may flash by between two steps.
	endSettle = 300 * time.Millisecond
	// unsureSettle replaces it for an agent that was never seen working, which may not
	// have begun, and for one that shows no prompt that we know.
	unsureSettle = 3 * time.Second
)

// turnWatch decides from successive looks when a turn is over.
type turnWatch struct {
	before  string // the screen before Enter
	sent    time.Time
	began   bool // it was seen to be active
	worked  bool // and to say so
	screen  string
	resting time.Time // since when screen has looked like the end
}

func (w *turnWatch) over(s Status, now time.Time) bool {
	w.began = w.began || s.Activity == Busy || s.reported && s.WaitingSince.After(w.sent)
	w.worked = w.worked || s.working
	isShell := s.Foreground.Shell != ""
	waits := s.Activity == AtPrompt || s.NeedsInput
	stoppedWorking := w.worked && !s.working
	untouched := !w.began && !isShell && s.screen == w.before
	looksOver := (waits || stoppedWorking) && !untouched
	if !looksOver || s.screen != w.screen || w.resting.IsZero() {
		w.screen = s.screen
		w.resting = now
		return false
	}
	if waits && (w.began || isShell) {
		return now.Sub(w.resting) >= endSettle
	}
	return now.Sub(w.resting) >= unsureSettle
}

// Converse sends m and waits until the program is back at its prompt or asks for
// input. After timeout, unless that is 0, it fails with ErrTimeout and leaves it running.
func (t *Target) Converse(ctx context.Context, m Message, timeout time.Duration) (Turn, error) {
	start, err := t.capture(ctx, tmux.AllHistory)
	if err != nil {
		return Turn{}, err
	}
	watch := turnWatch{sent: time.Now()}
	if watch.before, err = t.send(ctx, m); err != nil {
		return Turn{}, err
	}
	status, waitErr := t.awaitTurn(ctx, &watch, timeout)
	turn := Turn{Status: status}
	if waitErr != nil && !errors.Is(waitErr, ErrTimeout) { // after a time-out, the output so far is still wanted
		return turn, waitErr
	}
	end, err := t.capture(ctx, tmux.AllHistory)
	if err != nil {
		return turn, err
	}
	turn.Output = newLines(splitLines(start.Text), splitLines(end.Text), end.Height)
	return turn, waitErr
}

func (t *Target) awaitTurn(ctx context.Context, watch *turnWatch, timeout time.Duration) (Status, error) {
	sent := time.Now()
	for {
		status, err := t.look(ctx)
		if err != nil || watch.over(status, time.Now()) {
			return status, err
		}
		if timeout > 0 && time.Since(sent) > timeout {
			return status, timedOut("The message was sent to %s, but timed out: its turn did not end within %s.", t.Name, timeout).
				WithHint("Follow it with %s, or allow more time with -t.", t.client.command("orc watch", t.Name))
		}
		if err := pause(ctx, screenPoll); err != nil {
			return status, err
		}
	}
}

// Watch emits the pane's status now, and whenever its state or its question
// changes. It ends with ctx, when emit fails, or after Orphaned.
func (t *Target) Watch(ctx context.Context, emit func(Status) error) error {
	var last Status
	for {
		s, err := t.Status(ctx)
		if err != nil {
			return err
		}
		if s.summary() != last.summary() {
			err := emit(s)
			if err != nil || s.Activity == Orphaned {
				return err
			}
		}
		last = s
		if err := pause(ctx, followPoll); err != nil {
			return err
		}
	}
}

// statusSummary is the part of a Status whose change is news.
type statusSummary struct {
	activity   Activity
	needsInput bool
	waitingFor Need
	dialog     string
}

func (s Status) summary() statusSummary {
	return statusSummary{s.Activity, s.NeedsInput, s.WaitingFor, s.Dialog.id()}
}
