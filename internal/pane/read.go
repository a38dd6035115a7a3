package pane

import (
	"context"
	"slices"

	"devtool/internal/tmux"
)

// Selection picks lines of a pane's history and screen. The zero value picks all.
type Selection struct {
	From, To int               // from 1, both included; 0 for no bound
	Match    func(string) bool // may be nil
	Last     int               // keep only so many of what is left; 0 for all
	// Mask, unless it is nil, rewrites the whole text before any is picked, as a secret may span lines.
	Mask func(string) string
}

func (s Selection) linesOf(text string) []string {
	if s.Mask != nil {
		text = s.Mask(text)
	}
	return splitLines(text)
}

func (s Selection) apply(lines []string) []string {
	if s.To > 0 {
		lines = lines[:min(s.To, len(lines))]
	}
	lines = lines[min(max(s.From-1, 0), len(lines)):]
	if s.Match != nil {
		lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !s.Match(line) })
	}
	if s.Last > 0 {
		lines = lines[max(0, len(lines)-s.Last):]
	}
	return lines
}

// isTail reports whether only the last lines are wanted, which spares a capture of the whole history.
func (s Selection) isTail() bool {
	wholeRange := s.From == 0 && s.To == 0
	return s.Last > 0 && wholeRange && s.Match == nil && s.Mask == nil
}

// maxTail keeps the count of rows within what tmux takes for a number.
const maxTail = 1 << 20

// Read returns the selected lines, oldest first. A line that the terminal wrapped is one line.
func (t *Target) Read(ctx context.Context, s Selection) ([]string, error) {
	if s.isTail() {
		// tmux counts rows, not lines. These are enough unless most lines are wrapped.
		rows := 2 * min(s.Last, maxTail)
		view, err := t.captureLast(ctx, rows)
		if err != nil {
			return nil, err
		}
		if lines := splitLines(view.Text); len(lines) > s.Last || view.History <= rows { // the first may be cut
			return s.apply(lines), nil
		}
	}
	view, err := t.captureLast(ctx, tmux.AllHistory)
	return s.apply(s.linesOf(view.Text)), err
}

// captureLast is capture that also reads what a crashed program left.
func (t *Target) captureLast(ctx context.Context, history int) (tmux.View, error) {
	view, err := t.Pane.CaptureLast(ctx, history)
	if err == nil && view.Dead && !view.Crashed() {
		err = tmux.ErrGone
	}
	return view, t.explain(ctx, view, err)
}
