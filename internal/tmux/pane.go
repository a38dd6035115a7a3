package tmux

import (
	"context"
	"crypto/rand"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// Pane is what tmux said of a pane at one moment.
type Pane struct {
	Ref
	SessionID, Session string
	WindowIndex        string
	Window             string
	WindowActive       bool // its window is the session's current one
	Active             bool // it is its window's current pane
	Dead               bool // its program ended, and remain-on-exit keeps it
	ExitStatus         int  // of a dead pane's program
	ExitSignal         int  // that killed it
	InputOff           bool
	Synchronized       bool
	PID                int
	TTY                string
	CursorX, CursorY   int
	Width              int
	Height, History    int       // in rows
	Activity           time.Time // the window's last output; tmux keeps none for a pane
	exitKnown          bool
	serverStart        time.Time
}

// Crashed reports whether the pane is what is left of a program that failed.
func (p Pane) Crashed() bool { return p.Dead && (p.ExitStatus != 0 || p.ExitSignal != 0) }

// IsPaneID reports whether text has the form %17.
func IsPaneID(text string) bool {
	digits, ok := strings.CutPrefix(text, "%")
	return ok && digits != "" && strings.Trim(digits, "0123456789") == ""
}

// ServerStart is when the pane's server started. tmux counts whole seconds; the
// socket, made in that second, knows better.
func (p Pane) ServerStart() time.Time {
	if info, err := os.Stat(p.Socket); err == nil && info.ModTime().Unix() == p.serverStart.Unix() {
		return info.ModTime()
	}
	return p.serverStart
}

// separator ends each field. It is random because names and screens can hold anything.
var separator = sync.OnceValue(func() string { return "<" + rand.Text()[:10] + ">" })

// column is a format, and where its value goes.
type column struct {
	format string
	set    func(string)
}

func text(name string, to *string) column {
	return column{"#{" + name + "}", func(value string) { *to = value }}
}

func flag(name string, to *bool) column {
	return column{"#{" + name + "}", func(value string) { *to = value == "1" }}
}

func number(name string, to *int) column {
	return column{"#{" + name + "}", func(value string) { *to, _ = strconv.Atoi(value) }}
}

func instant(name string, to *time.Time) column {
	return column{"#{" + name + "}", func(value string) {
		seconds, _ := strconv.ParseInt(value, 10, 64)
		*to = time.Unix(seconds, 0)
	}}
}

func (p *Pane) columns() []column {
	return []column{
		text("pane_id", &p.ID), number("pid", &p.ServerPID), instant("start_time", &p.serverStart),
		{"#{" + markOption + "}", p.setMark},
		text("session_id", &p.SessionID), text("session_name", &p.Session),
		text("window_index", &p.WindowIndex), text("window_name", &p.Window),
		flag("window_active", &p.WindowActive), flag("pane_active", &p.Active),
		flag("pane_dead", &p.Dead), flag("pane_input_off", &p.InputOff), flag("pane_synchronized", &p.Synchronized),
		number("pane_dead_status", &p.ExitStatus), number("pane_dead_signal", &p.ExitSignal),
		{"#{pane_dead_status}#{pane_dead_signal}", func(value string) { p.exitKnown = value != "" }},
		number("pane_pid", &p.PID), text("pane_tty", &p.TTY), number("cursor_x", &p.CursorX), number("cursor_y", &p.CursorY), number("pane_width", &p.Width),

		number("pane_height", &p.Height), number("history_size", &p.History), instant("window_activity", &p.Activity),
	}
}

func format(columns []column) string {
	var b strings.Builder
	for _, c := range columns {
		b.WriteString(c.format + separator())
	}
	return b.String()
}

// scan reads one line of format(columns), and returns what follows it.
func scan(out string, columns []column) (rest string, err error) {
	rest = out
	for _, c := range columns {
		value, after, found := strings.Cut(rest, separator())
		if !found {
			return "", unexpected(out)
		}
		c.set(value)
		rest = after
	}
	return strings.TrimPrefix(rest, "\n"), nil
}

// List returns every pane. One in a window that several sessions share comes once for each.
func (s Server) List(ctx context.Context) ([]Pane, error) {
	panes, err := s.list(ctx)
	if !slices.ContainsFunc(panes, Pane.isUnreaped) {
		return panes, err
	}
	s.reap(ctx)
	return s.list(ctx)
}

func (p Pane) isUnreaped() bool { return p.Dead && !p.exitKnown }

// reap has the server collect the status of programs that have ended. One that is
// built with utempter sometimes misses the signal, and looks again only at the next.
func (s Server) reap(ctx context.Context) {
	_, _ = s.query(ctx, command{"run-shell", "true"}) // at worst, the status stays unknown
}

func (s Server) list(ctx context.Context) ([]Pane, error) {
	pane := Pane{Ref: Ref{Socket: s.Socket}}
	columns := pane.columns()
	out, err := s.query(ctx, command{"list-panes", "-a", "-F", format(columns)})
	if failedWith(err, "no current target") { // a server without sessions
		return nil, nil
	}
	var panes []Pane
	for err == nil && out != "" {
		out, err = scan(out, columns)
		panes = append(panes, pane)
	}
	if err != nil {
		return nil, err
	}
	return panes, nil
}
