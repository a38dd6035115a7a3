package pane

import (
	"bytes"
	"context"
	"errors"
	"time"

	"devtool/internal/errs"
	"devtool/internal/tmux"
)

// MaxMessage is the limit on a message's size.
const MaxMessage = 16 << 20

// Message is input for a pane: Text, then Keys, then Enter.
type Message struct {
	Text  []byte   // arrives byte for byte, as one paste
	Keys  []string // by tmux's names, such as C-c
	Enter bool
	// Force sends even while a menu or a draft is showing.
	Force bool
	// Alone keeps the text from being joined even to what an earlier Message left without Enter.
	Alone bool
	// StartsBy, unless zero, is when a program that has just been started should
	// have taken over its terminal. Text waits for that, or it would get no brackets.
	StartsBy time.Time
	// Accept, unless nil, is asked before each part whether the program is the
	// right one. To keep out of shells, check that Shell is "".
	Accept func(Foreground) bool
}

func (m Message) validate() error {
	if len(m.Text) > MaxMessage {
		return errs.Errorf("the text is larger than the limit of %d MiB", MaxMessage>>20).WithHint("save it to a file, and send the file's name")
	}
	if !m.Force && bytes.Contains(m.Text, []byte(tmux.PasteEnd)) {
		return errs.Refusef("the text holds ESC[201~, which would end the paste and have the rest typed as keys").
			WithHint("remove it, or pass --force")
	}
	for _, key := range m.Keys {
		if !tmux.IsKey(key) {
			return errs.Errorf("%q is not the name of a key", key).WithHint("use tmux's names, such as C-c, M-x, Escape, Enter, Tab, Up or F1")
		}
	}
	return nil
}

// Send delivers m, and nothing from another Send comes in between. After any
// error but ErrUnconfirmed, nothing has reached the pane.
func (t *Target) Send(ctx context.Context, m Message) error {
	_, err := t.send(ctx, m)
	return err
}

// delivery is a Send in progress.
type delivery struct {
	*Target
	Message
	started bool // something may have arrived
}

// send also returns the screen as it was just before Enter.
func (t *Target) send(ctx context.Context, m Message) (before string, err error) {
	if err := m.validate(); err != nil {
		return "", err
	}
	unlock, err := t.client.lock(ctx, t.Pane.Ref)
	if err != nil {
		return "", err
	}
	defer unlock()
	d := &delivery{Target: t, Message: m}
	before, err = d.run(ctx)
	if err == nil {
		d.noteUnsent()
	}
	if err == nil || !d.started {
		return before, err
	}
	cause := err.Error()
	if !IsRefusal(err) {
		cause = "(" + cause + ".)"
	}
	return "", refuse(ErrUnconfirmed, "Input for %s may have arrived, but was not completed. %s", t.Name, cause).
		WithHint("Look with %s before you send it again.", t.client.command("read", t.Name))
}

func (d *delivery) run(ctx context.Context) (before string, err error) {
	if err := d.requireNoDraft(ctx); err != nil {
		return "", err
	}
	isEmpty := len(d.Keys) == 0 && !d.Enter // pasting nothing still checks the pane
	if len(d.Text) > 0 || isEmpty {
		if err := d.pasteText(ctx); err != nil {
			return "", err
		}
	}
	if len(d.Keys) > 0 {
		if _, err := d.guarded(ctx, func(g tmux.Guard) (tmux.View, error) { return d.Pane.Press(ctx, d.Keys, g) }); err != nil {
			return "", err
		}
	}
	if !d.Enter {
		return "", nil
	}
	if d.started {
		if err := d.awaitEnterDelay(ctx); err != nil {
			return "", err
		}
	}
	view, err := d.guarded(ctx, func(g tmux.Guard) (tmux.View, error) { return d.Pane.Type(ctx, []byte("\r"), g) })
	return view.Text, err
}

// maxGuardAttempts is how often a screen may change under us before we give up.
const maxGuardAttempts = 20

// guarded makes one call that types. tmux holds it back if the screen might show
// a dialog; if it shows none, the call is repeated for that very screen.
func (d *delivery) guarded(ctx context.Context, act func(tmux.Guard) (tmux.View, error)) (tmux.View, error) {
	var guard tmux.Guard
	if !d.Force {
		guard.Patterns = menuPatterns()
	}
	for range maxGuardAttempts {
		if d.Accept != nil {
			view, err := d.check(ctx)
			if err != nil {
				return view, err
			}
			if f := foregroundOf(view.Pane); !d.Accept(f) {
				return view, refuse(ErrOtherProgram, "%s is running %s now.", d.subject(), f.Name())
			}
			guard.Program = view.Program
		}
		view, err := act(guard)
		if !errors.Is(err, tmux.ErrChanged) {
			d.started = d.started || err == nil || tmux.MayHaveRun(err)
			return view, d.explain(ctx, view, err)
		}
		dialog := d.client.reader().observe(view, foregroundOf(view.Pane)).Dialog
		if d.isBlockedBy(dialog) {
			return view, d.blockedBy(dialog)
		}
		guard.Rows = view.Rows
	}
	return tmux.View{}, refuse(ErrDialog, "%s keeps changing, and may be showing a menu.", d.subject()).
		WithHint("Try again, or pass --force.")
}

func (d *delivery) isBlockedBy(dialog *Dialog) bool {
	if dialog == nil || d.Force {
		return false
	}
	isOwnText := d.started && dialog.echoes(d.Text)
	onlyKeys := len(d.Text) == 0 && !dialog.AsksPermission() // they are meant for the menu
	return !isOwnText && !onlyKeys
}

func (d *delivery) blockedBy(dialog *Dialog) error {
	if dialog.Agent != "" {
		return refuse(ErrDialog, "%s is showing a permission dialog: %q.", d.subject(), dialog.Title).
			WithHint("Answer it with %s, or pass --force.", d.client.command("orc approve", d.Name))
	}
	return refuse(ErrDialog, "%s is showing a menu, which text cannot answer: %q.", d.subject(), dialog.Title).
		WithHint("See its options with %s, and pick one with %s.", d.client.command("orc status", d.Name), d.client.command("orc answer", d.Name, "N"))
}

const (
	ttyPoll = 5 * time.Millisecond
	// readTimeout is how long a program gets to read what was typed.
	readTimeout = 5 * time.Second
)

// awaitEnterDelay lets EnterDelay pass after the program has read the text, not after we
// sent it: to a busy program both would otherwise arrive at once.
func (d *delivery) awaitEnterDelay(ctx context.Context) error {
	if foregroundOf(d.Pane).Shell != "" {
		return nil
	}
	start := time.Now()
	for quiet := start; time.Since(quiet) < d.client.EnterDelay; {
		if err := pause(ctx, ttyPoll); err != nil {
			return err
		}
		if line := readTerminalMode(d.Pane.TTY); line.raw() && line.unread > 0 && time.Since(start) < readTimeout {
			quiet = time.Now()
		}
	}
	return nil
}
