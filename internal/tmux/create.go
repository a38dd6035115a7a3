package tmux

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"devtool/internal/errs"
)

// SessionName is name as tmux will store it.
func SessionName(name string) (string, error) {
	if name == "" || strings.ContainsAny(name, `\$`) || strings.ContainsFunc(name, unicode.IsControl) {
		return "", errs.Errorf("%q cannot name a tmux session", name).WithHint(`choose a name without \, $ or control characters`)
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
	pane, err := s.create(ctx, command{"new-session", "-s", literal(session)}, window, launch)
	if failedWith(err, "duplicate session") {
		return Pane{}, ErrSessionExists
	}
	if err == nil && len(launch.Env) > 0 {
		s.unsetEnv(ctx, pane.SessionID, launch.Env)
	}
	return pane, err
}

// unsetEnv keeps one pane's variables from later windows: new-session gives them to the whole session.
func (s Server) unsetEnv(ctx context.Context, sessionID string, env []string) {
	var commands []command
	for _, entry := range env {
		name, _, _ := strings.Cut(entry, "=")
		commands = append(commands, command{"set-environment", "-u", "-t", sessionID, "--", name})
	}
	_, _ = s.run(ctx, nil, commands...) // it fails when the session has ended already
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
		return Pane{}, errs.Errorf("session %s closed just now", session).WithHint("try again")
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
	out, err := s.query(ctx, append(c, args...))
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
	case failedWith(err, "no space"):
		return Pane{}, errs.Refusef("pane %s is too small to split", r.ID).WithHint("split it the other way, or enlarge its window")
	case err != nil:
		return Pane{}, err
	case out == "":
		return Pane{}, ErrGone
	}
	pane := Pane{Ref: Ref{Socket: r.Socket}}
	_, err = scan(out, pane.columns())
	return pane, err
}
