package app

import (
	"context"
	"fmt"
	"os"
	"time"

	"devtool/internal/config"
	"devtool/internal/relay"
	"devtool/internal/run"
)

// Relay opens the relay as the app's folder configures it.
func (a *App) Relay(ctx context.Context) (*relay.Relay, error) {
	cfg, err := a.Config(ctx)
	if err != nil {
		return nil, err
	}
	return a.relayWith(cfg.Settings)
}

// ServeRelay relays over every configured transport until ctx ends.
func (a *App) ServeRelay(ctx context.Context) error {
	r, err := a.Relay(ctx)
	if err != nil {
		return err
	}
	transports, err := r.Transports(ctx)
	if err != nil {
		return err
	}
	return r.Serve(ctx, transports)
}

// RunRelayJobs does one session's queued jobs. It is what `relay work KEY` runs,
// in a process that the relay detaches.
func (a *App) RunRelayJobs(ctx context.Context, key string) error {
	r, err := a.relayWith(userSettings(ctx))
	if err != nil {
		return err
	}
	return r.Work(ctx, key)
}

func (a *App) relayWith(settings config.Settings) (*relay.Relay, error) {
	for _, name := range relay.TokenVariables {
		_ = os.Unsetenv(name) // settings has it now; agents and tmux servers are not to inherit it
	}
	client, err := a.panesWith(settings.Pane, PaneOptions{})
	if err != nil {
		return nil, err
	}
	self, err := os.Executable()
	if err != nil {
		return nil, err
	}
	return relay.New(relay.Options{
		Settings: settings,
		Dir:      a.Dir,
		Panes:    client,
		Redactor: outboundRedactor,
		Runner:   run.Cmd{Name: self, Args: []string{"relay", "work", "--"}},
		Logf: func(format string, args ...any) {
			a.Events.Notef("%s %s", time.Now().Format(time.DateTime), fmt.Sprintf(format, args...))
		},
	})
}
