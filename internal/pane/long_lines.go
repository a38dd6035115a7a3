package pane

import (
	"bytes"
	"context"
	"slices"
	"time"

	"devtool/internal/tmux"
)

// startTimeout is how long a program that is starting gets to take over its terminal.
const startTimeout = 500 * time.Millisecond

// pasteText delivers the text in one paste, unless the terminal is in canonical
// mode and would cut a line of it. Such a line goes in pieces, each ended by the
// end-of-file character, which hands a piece over and adds nothing to it.
func (d *delivery) pasteText(ctx context.Context) error {
	text := d.Text
	if err := d.awaitStart(ctx); err != nil {
		return err
	}
	for cut := firstCut(text); cut >= 0; cut = firstCut(text) {
		line := readTerminalMode(d.Pane.TTY)
		if !line.canonical {
			break
		}
		piece := append(slices.Clip(text[:cut]), line.eof)
		if _, err := d.guarded(ctx, func(g tmux.Guard) (tmux.View, error) { return d.Pane.Type(ctx, piece, g) }); err != nil {
			return err
		}
		read, err := d.awaitTerminal(ctx, readTimeout, func(l terminalMode) bool { return l.unread == 0 })
		if err != nil {
			return err
		}
		if !read {
			return refuse(ErrTimeout, "%s is not reading, and its terminal holds no more of a line.", d.subject())
		}
		text = text[cut:]
	}
	_, err := d.guarded(ctx, func(g tmux.Guard) (tmux.View, error) { return d.Pane.Paste(ctx, text, g) })
	return err
}

// awaitStart lets a program that may be starting leave canonical mode.
func (d *delivery) awaitStart(ctx context.Context) error {
	timeout := time.Until(d.StartsBy)
	if firstCut(d.Text) >= 0 {
		timeout = max(timeout, startTimeout)
	}
	if timeout <= 0 {
		return nil
	}
	if err := d.Check(ctx); err != nil || !readTerminalMode(d.Pane.TTY).canonical {
		return err
	}
	_, err := d.awaitTerminal(ctx, timeout, func(l terminalMode) bool { return !l.canonical })
	return err
}

// firstCut is where the first line that is longer than maxLine must be cut, or -1.
func firstCut(text []byte) int {
	start := 0
	for line := range bytes.Lines(text) {
		if len(bytes.TrimSuffix(line, []byte("\n"))) > maxLine {
			return start + maxLine
		}
		start += len(line)
	}
	return -1
}

// awaitTerminal reports whether the terminal became ready within timeout.
func (d *delivery) awaitTerminal(ctx context.Context, timeout time.Duration, ready func(terminalMode) bool) (bool, error) {
	for start := time.Now(); time.Since(start) < timeout; {
		if err := pause(ctx, ttyPoll); err != nil {
			return false, err
		}
		if ready(readTerminalMode(d.Pane.TTY)) {
			return true, nil
		}
	}
	return false, nil
}
