package main

import (
	"context"
	"os"
	"strings"
	"time"

	"devtool/internal/config"
	"devtool/internal/pane"
	"devtool/internal/trace"
)

// panes opens the worker registry and the tmux server: the one of --socket, if
// the command has that flag. It reads no configuration, which would cost a git
// process; see configuredPanes.
func (c *call) panes() (*pane.Client, error) {
	client, err := pane.Open(c.flag.String("socket"))
	if err != nil {
		return nil, err
	}
	client.Warnf = c.Warnf
	client.RepoPath = func(ctx context.Context) (string, error) {
		repo, err := c.app.OptionalRepo(ctx)
		if repo == nil {
			return "", err
		}
		return repo.MainRoot(ctx)
	}
	for i, name := range c.Names {
		if name == "pane" || name == "term" {
			client.CalledAs = strings.Join(c.Names[:i+1], " ")
		}
	}
	if os.Getenv("DEBUG") == "1" {
		trace.Enable()
	}
	return client, nil
}

// paneConfig does without the repository's files where git cannot say which
// they are: driving a pane needs no git.
func (c *call) paneConfig(ctx context.Context) (*config.Config, error) {
	if _, err := c.app.OptionalRepo(ctx); err != nil {
		trace.Printf("config: no repository: %v", err)
		return config.Load(ctx, nil)
	}
	return c.app.Config(ctx)
}

// configuredPanes is panes for a command that presses Enter.
func (c *call) configuredPanes(ctx context.Context) (*pane.Client, error) {
	cfg, err := c.paneConfig(ctx)
	if err != nil {
		return nil, err
	}
	client, err := c.panes()
	if err == nil {
		client.EnterDelay = time.Duration(cfg.Pane.EnterDelay)
	}
	return client, err
}
