package app

import (
	"cmp"
	"context"
	"os"
	"time"

	"devtool/internal/config"
	"devtool/internal/pane"
	"devtool/internal/trace"
)

// PaneOptions says how to reach panes. The zero value is the usual tmux server.
type PaneOptions struct {
	Socket   string // as for tmux.NewServer
	CalledAs string // the command that hints name, if not "devtool pane"
}

// Panes opens the worker registry and the tmux server. It reads no
// configuration, which would cost a git process; see ConfiguredPanes.
func (a *App) Panes(options PaneOptions) (*pane.Client, error) {
	client, err := pane.Open(options.Socket)
	if err != nil {
		return nil, err
	}
	client.CalledAs = cmp.Or(options.CalledAs, client.CalledAs)
	client.Warnf = a.Events.Warnf
	client.RepoPath = a.mainWorktreeOrNone
	if os.Getenv("DEBUG") == "1" { // the same as --debug, for scripts written for term
		trace.Enable()
	}
	return client, nil
}

// ConfiguredPanes is Panes for work that presses Enter.
func (a *App) ConfiguredPanes(ctx context.Context, options PaneOptions) (*pane.Client, error) {
	cfg, err := a.PaneConfig(ctx)
	if err != nil {
		return nil, err
	}
	return a.panesWith(cfg.Pane, options)
}

func (a *App) panesWith(settings config.Pane, options PaneOptions) (*pane.Client, error) {
	client, err := a.Panes(options)
	if err != nil {
		return nil, err
	}
	client.EnterDelay = time.Duration(settings.EnterDelay)
	return client, nil
}

// PaneConfig is Config, but does without the repository's files where git
// cannot say which they are: driving a pane needs no git.
func (a *App) PaneConfig(ctx context.Context) (*config.Config, error) {
	if _, err := a.OptionalRepo(ctx); err != nil {
		trace.Printf("config: no repository: %v", err)
		return config.Load(ctx, nil)
	}
	return a.Config(ctx)
}

// mainWorktreeOrNone gives "" outside a repository.
func (a *App) mainWorktreeOrNone(ctx context.Context) (string, error) {
	repo, err := a.OptionalRepo(ctx)
	if repo == nil {
		return "", err
	}
	return repo.MainRoot(ctx)
}
