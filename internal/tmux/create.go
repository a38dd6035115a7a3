package tmux

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"devtool/internal/run"
	"devtool/internal/ui"
)

// Launch is what a new pane runs.
type Launch struct {
	Dir     string   // "" for the current folder
	Env     []string // KEY=VALUE
	Command []string // a program and its arguments, which no shell reads; nil for the user's shell
}

// arguments checks what tmux does not: it starts elsewhere when the folder is
// missing, and reports a new pane when the program is.
func (l Launch) arguments() ([]string, error) {
	dir, err := filepath.Abs(l.Dir)
	if err != nil {
		return nil, err
	}
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return nil, ui.Errorf("cannot start in %s: no such folder", dir).WithHint("create it, or choose another with --dir")
	}
	args := []string{"-d", "-P", "-F", format(new(Pane).columns()), "-c", literal(dir)}
	for _, entry := range l.Env {
		args = append(args, "-e", entry)
	}
	if len(l.Command) == 0 {
		return args, nil
	}
	program := l.Command[0]
	if filepath.Base(program) != program && !filepath.IsAbs(program) {
		program = filepath.Join(dir, program)
	}
	if program, err = run.LookPath(program); err != nil {
		return nil, ui.Errorf("cannot run %s: %w", l.Command[0], errors.Unwrap(err)).WithHint("install it, or give its full path")
	}
	if len(l.Command) == 1 { // tmux hands a lone word to a shell
		return append(args, "--", "/bin/sh", "-c", `exec "$0"`, program), nil
	}
	return slices.Concat(args, []string{"--", program}, l.Command[1:]), nil
}

// SessionName is name as tmux will store it.
func SessionName(name string) (string, error) {
	if name == "" || strings.ContainsAny(name, `\$`) || strings.ContainsFunc(name, unicode.IsControl) {
		return "", ui.Errorf("%q cannot name a tmux session", name).WithHint(`choose a name without \, $ or control characters`)
	}
	return strings.NewReplacer(".", "_", ":", "_").Replace(name), nil
}

// ErrSessionExists is NewSession's answer for a name that is taken.
var ErrSessionExists = errors.New("the session exists")

// NewSession creates a detached session, and the server if need be. window may be "".
func (s Server) NewSession(ctx context.Context, session, window string, launch Launch) (Pane, error) {
	session, err := SessionName(session)
	if err != nil {
		return Pane{}, err
	}
	// tmux makes its own folder only when it picks the socket itself.
	if err := os.MkdirAll(filepath.Dir(s.Socket), 0o700); err != nil {
		return Pane{}, err
	}
	for attempt := 0; ; attempt++ {
		pane, err := s.create(ctx, command{"new-session", "-s", literal(session)}, window, launch)
		switch {
		case said(err, "duplicate session"):
			return Pane{}, ErrSessionExists
		case attempt < 5 && (said(err, "server exited") || said(err, "lost server")): // we met the last one leaving
			time.Sleep(20 * time.Millisecond)
		default:
			return pane, err
		}
	}
}

// NewWindow adds a window to the session, which it creates if need be. The
// user's view stays where it is.
func (s Server) NewWindow(ctx context.Context, session, window string, launch Launch) (Pane, error) {
	pane, err := s.NewSession(ctx, session, window, launch)
	if !errors.Is(err, ErrSessionExists) {
		return pane, err
	}
	session, _ = SessionName(session)
	panes, err := s.List(ctx)
	if err != nil {
		return Pane{}, err
	}
	i := slices.IndexFunc(panes, func(p Pane) bool { return p.Session == session })
	if i < 0 {
		return Pane{}, ui.Errorf("session %s closed just now", session).WithHint("try again")
	}
	return s.create(ctx, command{"new-window", "-t", panes[i].SessionID + ":"}, window, launch)
}

func (s Server) create(ctx context.Context, c command, window string, launch Launch) (Pane, error) {
	args, err := launch.arguments()
	if err != nil {
		return Pane{}, err
	}
	if window != "" {
		c = append(c, "-n", literal(window))
	}
	out, err := s.run(ctx, nil, append(c, args...))
	if err != nil {
		return Pane{}, err
	}
	pane := Pane{Ref: Ref{Socket: s.Socket}}
	_, err = scan(out, pane.columns())
	return pane, err
}

// Split adds a pane beside this one, or below it. The focus stays where it is.
func (r Ref) Split(ctx context.Context, beside bool, launch Launch) (Pane, error) {
	args, err := launch.arguments()
	if err != nil {
		return Pane{}, err
	}
	direction := "-v"
	if beside {
		direction = "-h"
	}
	if !r.wellFormed() {
		return Pane{}, ErrGone
	}
	split := append(command{"split-window", direction, "-t", r.ID}, args...)
	out, err := Server{r.Socket}.run(ctx, nil, command{"if-shell", "-F", "-t", r.ID, all(r.alive()), script([]command{split})})
	switch {
	case said(err, "no space"):
		return Pane{}, ui.Refusef("pane %s is too small to split", r.ID).WithHint("split it the other way, or enlarge its window")
	case err != nil:
		return Pane{}, err
	case out == "":
		return Pane{}, ErrGone
	}
	pane := Pane{Ref: Ref{Socket: r.Socket}}
	_, err = scan(out, pane.columns())
	return pane, err
}
