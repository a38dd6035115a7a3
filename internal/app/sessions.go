package app

import (
	"context"

	"devtool/internal/agent"
	"devtool/internal/config"
	"devtool/internal/relay"
)

// Sessions opens the user's agent sessions.
func (a *App) Sessions(ctx context.Context, options PaneOptions) (*agent.Sessions, error) {
	cfg, err := a.PaneConfig(ctx)
	if err != nil {
		return nil, err
	}
	client, err := a.panesWith(cfg.Pane, options)
	if err != nil {
		return nil, err
	}
	return relay.OpenSessions(cfg.Settings, client)
}

// InstalledAgent finds a runtime by name, and fails when its program is missing.
func InstalledAgent(cfg *config.Config, name string) (agent.Runtime, error) {
	runtime, err := agent.Find(cfg, name)
	if err != nil {
		return runtime, err
	}
	return runtime, runtime.Installed()
}
