package pane

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"devtool/internal/tmux"
)

// draftClears is how long the message before this one may take to leave the input line.
const draftClears = time.Second

// requireNoDraft refuses while a person has typed something at an agent and not sent it.
func (d *delivery) requireNoDraft(ctx context.Context) error {
	if d.Force || !d.Enter || len(d.Text) == 0 {
		return nil
	}
	if _, err := os.Stat(d.unsentMark()); err == nil && !d.Alone {
		return nil
	}
	for start := time.Now(); ; {
		view, err := d.Pane.CaptureBright(ctx)
		if err != nil {
			return d.explain(ctx, view, err)
		}
		if !d.client.reader().showsDraft(view, foregroundOf(view.Pane)) {
			return nil
		}
		if time.Since(start) > draftClears {
			return refuse(ErrDraft, "%s has unsent text on its input line, which this would be joined to.", d.subject()).
				WithHint("Send or clear that first, or pass --force.")
		}
		if err := pause(ctx, screenPoll); err != nil {
			return err
		}
	}
}

// unsentMark exists while the text on the input line is our own, sent without Enter to be added to.
func (d *delivery) unsentMark() string { return d.client.paneFile(d.Pane.Ref, ".unsent") }

// noteUnsent may fail: the next message is then refused, or let through as it would be with --force.
func (d *delivery) noteUnsent() {
	if d.Enter {
		_ = os.Remove(d.unsentMark())
	} else {
		_ = os.WriteFile(d.unsentMark(), nil, 0o600)
	}
}

// showsDraft reads a view from CaptureBright. An earlier message looks the same as a draft,
// so the text must be in the input box, or have the cursor.
func (r *reader) showsDraft(view tmux.View, f Foreground) bool {
	if f.Shell != "" || !f.line.raw() {
		return false
	}
	screen := parseScreen(view.Text)
	prompt := lastIndex(screen, screenLine.isPrompt)
	if prompt < 0 {
		return false
	}
	typed := strings.TrimSpace(strings.TrimLeft(screen[prompt].text, pointers))
	if typed == "" || r.isPlaceholder(typed) {
		return false
	}
	if prompt > 0 && screen[prompt-1].top {
		return slices.ContainsFunc(screen[prompt:], func(l screenLine) bool { return l.rule }) && r.findDialog(screen, f.line) == nil
	}
	return holdsCursor(view, screen, prompt) && r.findDialog(screen, f.line) == nil
}

// holdsCursor reports whether the cursor is on the row first, or on one that continues it.
func holdsCursor(view tmux.View, screen []screenLine, first int) bool {
	if view.CursorY < first || view.CursorX == 0 {
		return false
	}
	for row := first + 1; row <= min(view.CursorY, len(screen)-1); row++ {
		above := screen[row-1]
		wrapped := above.indent+utf8.RuneCountInString(above.text) >= view.Width-1
		isOutput := screen[row].text != "" && screen[row].indent == 0
		continuesCode := screen[row].text == "" && screen[row].indent > 0 // a REPL's "|" after a line that was sent
		if isOutput && !wrapped || continuesCode {
			return false
		}
	}
	return true
}
