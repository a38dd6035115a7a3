package pane

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"time"

	"devtool/internal/tmux"
)

const (
	screenPoll = 50 * time.Millisecond
	// redrawTimeout is how long an agent gets to show that it took a key.
	redrawTimeout = 5 * time.Second
	// maxPressAttempts allows for a screen that scrolls between the look and the key.
	maxPressAttempts = 5
)

// Answer allows the request on the screen this one time, or denies it, and waits
// for the dialog to clear. Given a Dialog's id, it answers no other request. It
// fails with ErrNoDialog, having pressed nothing that answers, or with ErrUnconfirmed.
func (t *Target) Answer(ctx context.Context, id string, allow bool) (*Dialog, error) {
	unlock, err := t.client.lock(ctx, t.Pane.Ref)
	if err != nil {
		return nil, err
	}
	defer unlock()
	d, err := t.answerable(ctx, id, allow)
	if err != nil {
		return nil, err
	}
	key := "Escape"
	if allow {
		if key, err = t.selectYes(ctx, d); err != nil {
			return nil, err
		}
	}
	return t.conclude(ctx, d, key)
}

// Choose picks an option of the menu on the screen, counting from 1, and waits for the menu to clear.
// Given a Dialog's id, it answers no other menu. It fails as Answer does.
func (t *Target) Choose(ctx context.Context, id string, number int) (*Dialog, error) {
	unlock, err := t.client.lock(ctx, t.Pane.Ref)
	if err != nil {
		return nil, err
	}
	defer unlock()
	status, err := t.look(ctx)
	d := status.Dialog
	switch {
	case err != nil:
		return nil, err
	case d == nil:
		return nil, t.unanswered("is showing no menu")
	case id != "" && d.ID != id:
		return nil, t.unanswered("is showing a different menu now")
	case number < 1 || number > len(d.Options):
		return nil, t.unanswered(fmt.Sprintf("is showing a menu with the options 1 to %d", len(d.Options)))
	}
	key, err := t.selectOption(ctx, d, number-1)
	if err != nil {
		return nil, err
	}
	return t.conclude(ctx, d, key)
}

// conclude presses the key that answers d, once.
func (t *Target) conclude(ctx context.Context, d *Dialog, key string) (*Dialog, error) {
	if err := t.pressIn(ctx, d, key); err != nil {
		return nil, err
	}
	cleared, err := t.awaitDialog(ctx, func(now *Dialog) bool { return now.id() != d.ID })
	if cleared || errors.Is(err, ErrStale) {
		return d, nil
	}
	return d, refuse(ErrUnconfirmed, "%s was sent %s, but its dialog has not cleared.", t.subject(), key).
		WithHint("Look with %s.", t.client.command("read", t.Name))
}

func (t *Target) answerable(ctx context.Context, id string, allow bool) (*Dialog, error) {
	status, err := t.look(ctx)
	if err != nil {
		return nil, err
	}
	var problem string
	switch d := status.Dialog; {
	case d == nil:
		problem = "is showing no permission dialog"
	case id != "" && d.ID != id:
		problem = "is showing a different request now"
	case d.Agent == "":
		return nil, refuse(ErrNoDialog, "%s is showing a dialog that is not recognised.", t.subject()).
			WithHint("Nothing was answered. To pick one of its options, use %s.", t.client.command("orc answer", t.Name, "N"))
	case allow && d.oneTimeYes() < 0:
		problem = "is showing a dialog with no one-time yes"
	default:
		return d, nil
	}
	return nil, t.unanswered(problem)
}

func (t *Target) unanswered(problem string) error {
	return refuse(ErrNoDialog, "%s %s.", t.subject(), problem).
		WithHint("Nothing was answered. Look with %s.", t.client.command("read", t.Name))
}

// selectYes returns the key that allows d once, having moved the selection if
// that key is Enter. Option 1 is not always yes.
func (t *Target) selectYes(ctx context.Context, d *Dialog) (string, error) {
	switch d.approval {
	case ByLetter:
		return "y", nil
	case ByNumber:
		return strconv.Itoa(d.oneTimeYes() + 1), nil
	}
	return t.selectOption(ctx, d, d.oneTimeYes())
}

// selectOption returns the key that picks an option, having moved the selection there if the menu has one.
func (t *Target) selectOption(ctx context.Context, d *Dialog, index int) (string, error) {
	if d.selected < 0 {
		return strconv.Itoa(index + 1), nil
	}
	arrow := "Down"
	if index < d.selected {
		arrow = "Up"
	}
	for steps := len(d.Options); steps > 0 && d.selected != index; steps-- {
		moved, err := t.moveSelection(ctx, d, arrow)
		if err != nil {
			return "", err
		}
		if !moved {
			break
		}
	}
	if d.selected != index {
		return "", t.unanswered("did not move its selection to " + strconv.Quote(d.Options[index]))
	}
	return "Enter", nil
}

// moveSelection presses an arrow key, and brings d.selected up to date.
func (t *Target) moveSelection(ctx context.Context, d *Dialog, arrow string) (moved bool, err error) {
	if err := t.pressIn(ctx, d, arrow); err != nil {
		return false, err
	}
	from := d.selected
	return t.awaitDialog(ctx, func(now *Dialog) bool {
		if now.id() == d.ID {
			d.selected = now.selected
		}
		return d.selected != from && d.selected >= 0
	})
}

// pressIn presses key only if d is still showing, as it was. The first call is
// meant to be held back: it gives the screen, and the rows that the second must find.
func (t *Target) pressIn(ctx context.Context, d *Dialog, key string) error {
	const noRows = "-"
	guard := tmux.Guard{Patterns: menuPatterns(), Rows: noRows}
	for range maxPressAttempts {
		view, err := t.Pane.Press(ctx, []string{key}, guard)
		if err != nil && tmux.MayHaveRun(err) && guard.Rows != noRows {
			return refuse(ErrUnconfirmed, "%s may have been sent %s. (%v.)", t.subject(), key, err)
		}
		if !errors.Is(err, tmux.ErrChanged) {
			return t.explain(ctx, view, err)
		}
		now := t.client.reader().findDialog(parseScreen(view.Text), readTerminalMode(view.TTY))
		if now.id() != d.ID || now.selected != d.selected {
			break
		}
		guard.Rows = view.Rows
		guard.Program = view.Program
	}
	return t.unanswered("changed before its dialog could be answered")
}

// awaitDialog reports whether done became true of the screen's dialog, which may be nil.
func (t *Target) awaitDialog(ctx context.Context, done func(*Dialog) bool) (bool, error) {
	for start := time.Now(); time.Since(start) < redrawTimeout; {
		if err := pause(ctx, screenPoll); err != nil {
			return false, err
		}
		status, err := t.look(ctx)
		if err != nil {
			return false, err
		}
		if done(status.Dialog) {
			return true, nil
		}
	}
	return false, nil
}
