package pane

import (
	"context"
	"strings"
	"time"

	"devtool/internal/tmux"
)

const followPoll = 100 * time.Millisecond

// Follow emits the selected lines, then those that appear and match, until ctx
// ends, the pane goes or emit fails.
func (t *Target) Follow(ctx context.Context, s Selection, emit func([]string) error) error {
	var seen []string
	var last tmux.View
	for ; ; s = (Selection{Match: s.Match}) {
		view, err := t.capture(ctx, tmux.AllHistory)
		if err != nil {
			return err
		}
		lines := splitLines(view.Text)
		// The cursor's line may be half written: it waits until it holds still.
		if last.ID != "" && view.CursorX > 0 && len(lines) > 0 && view.Text != last.Text && !endsWith(seen, lines[len(lines)-1], len(lines)) {
			lines = lines[:len(lines)-1]
		}
		if fresh := s.apply(newLines(seen, lines, view.Height)); len(fresh) > 0 {
			if err := emit(fresh); err != nil {
				return err
			}
		}
		seen, last = lines, view
		if err := t.awaitOutput(ctx); err != nil {
			return err
		}
	}
}

// endsWith reports whether lines has that many lines, and that last one.
func endsWith(lines []string, line string, count int) bool {
	return len(lines) == count && lines[count-1] == line
}

// awaitOutput spares a quiet pane the capture of its whole history. Activity is
// in whole seconds, so a capture is final only once that second is over.
func (t *Target) awaitOutput(ctx context.Context) error {
	activity := t.Pane.Activity
	quiet := time.Since(activity) > 2*time.Second
	for {
		if err := pause(ctx, followPoll); err != nil || !quiet {
			return err
		}
		if err := t.Check(ctx); err != nil || !t.Pane.Activity.Equal(activity) {
			return err
		}
	}
}

// newLines is what now has that before lacked. Between the two, tmux may have
// dropped lines from the top, and a program may have redrawn the last height.
func newLines(before, now []string, height int) []string {
	settled := max(0, len(before)-height) // these had scrolled out of any program's reach
	dropped, kept := len(before), 0
	if settled == 0 {
		dropped = 0
	}
	for start := range before {
		if len(before)-start <= kept {
			break
		}
		same := 0
		if settled > 0 && len(now) > 0 && now[0] != "" && strings.HasSuffix(before[start], now[0]) {
			same = 1 // the oldest line may have lost its first rows
		}
		for start+same < len(before) && same < len(now) && before[start+same] == now[same] {
			same++
		}
		if same > kept && start+same >= settled {
			dropped, kept = start, same
		}
	}
	old := before[dropped:]
	var fresh []string
	for i := kept; i < len(now); i++ {
		if i >= len(old) || old[i] != now[i] {
			fresh = append(fresh, now[i])
		}
	}
	return fresh
}
