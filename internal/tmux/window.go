package tmux

import (
	"context"

	"devtool/internal/run"
)

// RenameWindow names the pane's window.
func (r Ref) RenameWindow(ctx context.Context, name string) error {
	_, err := r.do(ctx, step{evenIfDead: true, then: []command{{"rename-window", "-t", r.ID, "--", literal(name)}}})
	return err
}

// KeepOnFailure has tmux keep the pane, with its screen, if its program fails. It needs tmux 3.2.
func (r Ref) KeepOnFailure(ctx context.Context) error {
	_, err := r.do(ctx, step{then: []command{{"set-option", "-p", "-t", r.ID, "remain-on-exit", "failed"}}})
	return err
}

// MoveBelow puts the pane under another of the same server.
func (r Ref) MoveBelow(ctx context.Context, other Ref) error {
	if !other.wellFormed() {
		return ErrGone
	}
	_, err := r.do(ctx, step{then: []command{{"join-pane", "-d", "-v", "-s", r.ID, "-t", other.ID}}})
	return err
}

// Select makes the pane the current one of its session. With switchClient, the client that we run in goes there too.
func (r Ref) Select(ctx context.Context, switchClient bool) (View, error) {
	view, err := r.do(ctx, step{evenIfDead: true, then: []command{{"select-window", "-t", r.ID}, {"select-pane", "-t", r.ID}}})
	if err == nil && switchClient {
		_, err = Server{r.Socket}.query(ctx, command{"switch-client", "-t", r.ID})
	}
	return view, err
}

// AttachCommand shows the pane's session on the terminal that it is given.
func (p Pane) AttachCommand() run.Cmd {
	return run.Cmd{Name: "tmux", Args: []string{"-S", p.Socket, "attach-session", "-t", p.SessionID}}
}
