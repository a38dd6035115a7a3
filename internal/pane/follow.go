package pane

import (
	"context"
	"strings"
	"time"

	"devtool/internal/tmux"
)

const (
	followPoll = 100 * time.Millisecond
	// quietAfter is when a capture is known to be final: tmux gives the time of output in whole seconds.
	quietAfter = 2 * time.Second
)

// Follow emits the selected lines, then those that appear and match, until ctx
// ends, the pane goes or emit fails.
func (t *Target) Follow(ctx context.Context, s Selection, emit func([]string) error) error {
	var seen []string
	var last tmux.View
	for {
		view, err := t.capture(ctx, tmux.AllHistory)
		if err != nil {
			return err
		}
		lines := s.linesOf(view.Text)
		// The cursor's line may be half written: it waits until it holds still.
		changing := last.ID != "" && view.Text != last.Text
		if changing && view.CursorX > 0 && endsInNewLine(lines, seen) {
			lines = lines[:len(lines)-1]
		}
		if fresh := s.apply(newLines(seen, lines, view.Height)); len(fresh) > 0 {
			if err := emit(fresh); err != nil {
				return err
			}
		}
		seen = lines
		last = view
		s = Selection{Match: s.Match, Mask: s.Mask} // bounds are for the first capture only
		if err := t.awaitOutput(ctx); err != nil {
			return err
		}
	}
}

// endsInNewLine reports whether the last of lines has not been seen in that place.
func endsInNewLine(lines, seen []string) bool {
	last := len(lines) - 1
	if last < 0 {
		return false
	}
	return len(seen) != len(lines) || seen[last] != lines[last]
}

// awaitOutput spares a quiet pane the capture of its whole history.
func (t *Target) awaitOutput(ctx context.Context) error {
	activity := t.Pane.Activity
	quiet := time.Since(activity) > quietAfter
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
	dropped, kept := align(before, now, height)
	old := before[dropped:]
	var fresh []string
	for i := kept; i < len(now); i++ {
		if i >= len(old) || old[i] != now[i] {
			fresh = append(fresh, now[i])
		}
	}
	return fresh
}

// align finds the longest run of before with which now starts: it comes after
// dropped lines, and is kept lines long.
func align(before, now []string, height int) (dropped, kept int) {
	settled := max(0, len(before)-height) // these had scrolled out of any program's reach
	if settled > 0 {
		dropped = len(before) // unless a run is found
	}
	for start := range before {
		if len(before)-start <= kept {
			break
		}
		same := matchingLines(before[start:], now, settled > 0)
		if same > kept && start+same >= settled {
			dropped = start
			kept = same
		}
	}
	return dropped, kept
}

// matchingLines counts the lines with which both start. With mayBeCut, the first
// line of now may have lost its first rows.
func matchingLines(before, now []string, mayBeCut bool) int {
	if len(now) == 0 {
		return 0
	}
	same := 0
	if mayBeCut && now[0] != "" && strings.HasSuffix(before[0], now[0]) {
		same = 1
	}
	for same < min(len(before), len(now)) && before[same] == now[same] {
		same++
	}
	return same
}
