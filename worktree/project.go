// Package worktree turns an issue into an isolated, built and running
// workspace, and lists and removes such workspaces without losing work.
package worktree

import (
	"context"
	"errors"
	"path/filepath"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/store"
	"devtool/internal/ui"
	"devtool/worktree/internal/naming"
)

// Workers is the tool that keeps workers in tmux panes.
type Workers interface {
	// Start opens a worker's window, unless it is open already.
	Start(context.Context, WorkerSpec) error
	// ByFolder gives the workers that belong to a worktree, by its path.
	ByFolder(context.Context) (map[string]Worker, error)
	// Close ends the workers of these worktrees and forgets them.
	Close(ctx context.Context, paths []string) error
}

// WorkerSpec describes the worker of a worktree.
type WorkerSpec struct {
	Repo, RepoPath string // the repository's name, and its main worktree
	Task           string // the number, or else the branch made plain
	Path           string
	Env            []string
	Agent, Prompt  string // without an agent, it runs a shell
}

// Worker is a worker that was started.
type Worker struct{ ID, State string }

// Tools are the other tools that worktrees use.
type Tools struct {
	Workers Workers
	// RedactionFault says why commits made in dir would not be redacted, or "".
	RedactionFault func(ctx context.Context, dir string) (string, error)
	// RestoreValues fills dir's placeholders. A fork's checkout has none filled until the user agrees to it.
	RestoreValues func(ctx context.Context, dir string) error
}

// Project is a repository's worktrees, seen from one of them.
type Project struct {
	here     *git.Repo // where the command was run
	main     *git.Repo // the main worktree, or the bare repository; it is never removed
	mainPath string
	cfg      *config.Config
	term     *ui.Terminal
	tools    Tools
	scheme   *naming.Scheme
}

// Open checks the configuration and prepares to work on repo's worktrees.
func Open(ctx context.Context, repo *git.Repo, cfg *config.Config, term *ui.Terminal, tools Tools) (*Project, error) {
	p := &Project{here: repo, cfg: cfg, term: term, tools: tools}
	err := repo.RememberMainRoot(ctx)
	if err != nil {
		return nil, err
	}
	if p.mainPath, err = repo.MainRoot(ctx); err != nil {
		return nil, err
	}
	if p.main, err = repo.WorktreeAt(p.mainPath); err != nil || !p.main.Populated() { // bare, even if it is called .git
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

func (p *Project) network() git.Network { return p.main.Network(p.term.Interactive()) }

// within reports whether path is dir or lies below it.
func within(dir, path string) bool {
	rel, err := filepath.Rel(dir, path)
	return err == nil && filepath.IsLocal(rel)
}
