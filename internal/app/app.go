// Package app joins the tools. It holds what spans them, such as what each git
// hook does, and gives each tool the others that it needs. It knows no flag and
// no terminal.
package app

import (
	"context"
	"errors"

	"devtool/internal/config"
	"devtool/internal/git"
	"devtool/internal/report"
)

// Events receives what a person should see while work is under way. Results are
// returned instead. Text may come from anywhere, so the receiver makes it safe.
type Events interface {
	Notef(format string, args ...any)
	Warnf(format string, args ...any)
	Hintf(format string, args ...any)
	// Failure tells of an error that does not end the work.
	Failure(err error)
	Findings(findings []report.Finding)
	// Progress shows status() until stop is called. status runs on another goroutine.
	Progress(status func() string) (stop func())
}

// Options is all that an App knows of its surroundings.
type Options struct {
	Dir    string // absolute; relative paths start here
	Events Events
	// Confirm asks a yes-or-no question. It is nil when there is nobody to ask.
	Confirm func(ctx context.Context, question string) (bool, error)
}

// App is one run of devtool in one folder. It finds the repository and the
// configuration on first use, since many commands need neither.
type App struct {
	Options
	repo   *git.Repo
	config *config.Config
}

// Open reads nothing yet.
func Open(options Options) *App { return &App{Options: options} }

// Repo is the folder's repository.
func (a *App) Repo(ctx context.Context) (repo *git.Repo, err error) {
	if a.repo == nil {
		a.repo, err = git.Open(ctx, a.Dir)
	}
	return a.repo, err
}

// OptionalRepo is Repo for work that also goes on outside one: it gives nil there.
func (a *App) OptionalRepo(ctx context.Context) (*git.Repo, error) {
	repo, err := a.Repo(ctx)
	if errors.Is(err, git.ErrNoRepo) {
		return nil, nil
	}
	return repo, err
}

// Config is the effective configuration, in or outside a repository.
func (a *App) Config(ctx context.Context) (*config.Config, error) {
	if a.config != nil {
		return a.config, nil
	}
	repo, err := a.OptionalRepo(ctx)
	if err != nil {
		return nil, err
	}
	a.config, err = config.LoadIn(ctx, a.Dir, repo)
	return a.config, err
}

// ForgetConfig has the next Config read the files again.
func (a *App) ForgetConfig() { a.config = nil }

// Project is Repo and Config together.
func (a *App) Project(ctx context.Context) (*git.Repo, *config.Config, error) {
	repo, err := a.Repo(ctx)
	if err != nil {
		return nil, nil, err
	}
	cfg, err := a.Config(ctx)
	return repo, cfg, err
}
