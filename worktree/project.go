// Package worktree turns an issue into an isolated, built and running
// workspace, and lists and removes such workspaces without losing work.
package worktree

import (
	"context"
	"errors"
	"io"
	"path/filepath"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/store"
	"devtool/worktree/internal/naming"
)

// Options is all that a Project knows of its surroundings. With the zero value
// it works in silence, asks nobody and starts no worker.
type Options struct {
	// Events is told what happens, one event at a time.
	Events func(Event)
	// Confirm asks a yes-or-no question. Leave it nil when there is nobody to
	// ask: git then asks for no password either.
	Confirm func(ctx context.Context, question string) (bool, error)
	// Streams are handed to the shell or the editor that is launched.
	Streams Streams
	Tools   Tools
}

// Streams are a program's standard streams. One that is nil is the null device.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// Project is a repository's worktrees, seen from one of them.
type Project struct {
	dir      string    // absolute; a target that is a relative path starts here
	here     *git.Repo // the worktree that dir is in
	main     *git.Repo // the main worktree, or the bare repository; it is never removed
	mainPath string
	cfg      *config.Config
	options  Options
	scheme   *naming.Scheme
}

// Open prepares to work on the worktrees of the repository that dir is in,
// with the settings that devtool would use there.
func Open(ctx context.Context, dir string, options Options) (*Project, error) {
	dir, err := filepath.Abs(dir) // so that it means the same later, wherever the process has moved
	if err != nil {
		return nil, err
	}
	repo, cfg, err := config.OpenProject(ctx, dir)
	if err != nil {
		return nil, err
	}
	return New(ctx, dir, repo, cfg, options)
}

// New is Open for devtool itself, which has the repository and the settings already.
func New(ctx context.Context, dir string, repo *git.Repo, cfg *config.Config, options Options) (*Project, error) {
	if repo == nil || cfg == nil {
		return Open(ctx, dir, options)
	}
	if options.Tools.Workers == nil {
		options.Tools.Workers = noWorkers{}
	}
	if options.Tools.Occupants == nil {
		options.Tools.Occupants = noOccupants{}
	}
	p := &Project{dir: dir, here: repo, cfg: cfg, options: options}
	err := repo.RememberMainRoot(ctx)
	if err != nil {
		return nil, err
	}
	if p.mainPath, err = repo.MainRoot(ctx); err != nil {
		return nil, err
	}
	p.main, err = repo.WorktreeAt(p.mainPath)
	if err != nil || !p.main.Populated() { // bare, even if it is called .git
		p.main = repo.Common()
	}
	p.scheme, err = naming.NewScheme(p.mainPath, cfg.Worktree.Branch, cfg.Worktree.Path)
	if bad, ok := errors.AsType[*naming.TemplateError](err); ok {
		return nil, errs.Errorf("%s: %w", cfg.Origin(bad.Key), err)
	}
	return p, err
}

// lockRepository is held while branches, worktrees or git's configuration
// change: git fails when two of those happen at once.
func (p *Project) lockRepository(ctx context.Context) (unlock func(), err error) {
	return store.Lock(ctx, filepath.Join(p.here.StateDir(), "worktree-add.lock"))
}

// attended reports whether a person is there to answer.
func (p *Project) attended() bool { return p.options.Confirm != nil }

func (p *Project) network() git.Network { return p.main.Network(p.attended()) }
