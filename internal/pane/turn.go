package pane

import (
	"context"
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
	// doubtSettle replaces it for an agent that was never seen working, which may not
	// have begun, and for one that shows no prompt that we know.
	doubtSettle = 3 * time.Second
)

// turnWatch decides from successive looks when a turn is over.
type turnWatch struct {
	before  string // the screen before Enter
	began   bool   // it was seen to be active
	worked  bool   // and to say so
	screen  string
	resting time.Time // since when screen has looked like the end
}

func (w *turnWatch) over(s Status, now time.Time) bool {
	w.began, w.worked = w.began || s.Activity == Busy, w.worked || s.working
	waits := s.Activity == AtPrompt || s.NeedsInput
	ended := waits || w.worked && !s.working
	untouched := !w.began && s.screen == w.before && s.Foreground.Shell == ""
	if !ended || untouched || s.screen != w.screen || w.resting.IsZero() {
		w.screen, w.resting = s.screen, now
		return false
	}
	if waits && (w.began || s.Foreground.Shell != "") {
		return now.Sub(w.resting) >= endSettle
	}
	return now.Sub(w.resting) >= doubtSettle
}

// Converse sends m and waits until the program is back at its prompt or asks for
// input. After timeout, unless that is 0, it fails with ErrTimeout and leaves it running.
func (t *Target) Converse(ctx context.Context, m Message, timeout time.Duration) (Turn, error) {
	start, err := t.capture(ctx, tmux.AllHistory)
	if err != nil {
		return Turn{}, err
	}
	var watch turnWatch
	if watch.before, err = t.send(ctx, m); err != nil {
		return Turn{}, err
	}
	var turn Turn
	var late error
	for sent := time.Now(); ; {
		if turn.Status, err = t.look(ctx); err != nil {
			return turn, err
		}
		if watch.over(turn.Status, time.Now()) {
			break
		}
		if timeout > 0 && time.Since(sent) > timeout {
			late = timedOut("The message was sent to %s, but timed out: its turn did not end within %s.", t.Name, timeout).
				WithHint("Follow it with %s, or allow more time with -t.", t.client.command("orc watch", t.Name))
			break
		}
		if err := pause(ctx, screenPoll); err != nil {
			return turn, err
		}
	}
	end, err := t.capture(ctx, tmux.AllHistory)
	if err != nil {
		return turn, err
	}
	turn.Output = newLines(splitLines(start.Text), splitLines(end.Text), end.Height)
	return turn, late
}

// Watch emits the pane's status now, and whenever its state or its question
// changes. It ends with ctx, when emit fails, or after Orphaned.
func (t *Target) Watch(ctx context.Context, emit func(Status) error) error {
	for last := (Status{}); ; {
		s, err := t.Status(ctx)
		if err != nil {
			return err
		}
		if s.Activity != last.Activity || s.NeedsInput != last.NeedsInput || s.Dialog.id() != last.Dialog.id() {
			if err := emit(s); err != nil || s.Activity == Orphaned {
				return err
			}
		}
		last = s
		if err := pause(ctx, followPoll); err != nil {
			return err
		}
	}
}
