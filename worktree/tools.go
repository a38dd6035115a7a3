package worktree

import (
	"context"

	"devtool/internal/errs"
)

// Workers is the tool that keeps workers in tmux panes.
type Workers interface {
	// Start opens a worker's window and its further panes, unless they are open already.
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
	Agent, Prompt  string     // without an agent, it runs a shell
	OwnPrompt      string     // the part of Prompt that the user wrote, which an agent that resumes gets too
	AsBefore       bool       // it runs whatever it ran before it was lost, in place of Agent
	Panes          []PaneSpec // to start beside it, where they are missing
}

// PaneSpec is a further pane of a worker, such as a dev server.
type PaneSpec struct {
	Name string
	Run  string // a shell command; "" for a shell
}

// Worker is a worker that was started.
type Worker struct {
	ID, State  string
	Phase      string  // working, blocked, done, crashed or orphaned
	WaitingFor *string // permission, question or reply; nil for nothing
}

// Tools are the other tools that worktrees use. Any of them may be nil.
type Tools struct {
	Workers   Workers
	Occupants Occupants
	// Check fails unless the commits in dir may be merged into the ref base.
	Check func(ctx context.Context, dir, base string) error
	// RedactionFault says why commits made in dir would not be redacted, or "".
	RedactionFault func(ctx context.Context, dir string) (string, error)
	// RestoreValues fills dir's placeholders. A fork's checkout has none filled until the user agrees to it.
	RestoreValues func(ctx context.Context, dir string) error
}

// noWorkers stands in where Tools has none.
type noWorkers struct{}

func (noWorkers) Start(context.Context, WorkerSpec) error {
	return errs.Errorf("there is nothing to start a worker with").WithHint("set Tools.Workers, or launch something other than tmux")
}

func (noWorkers) ByFolder(context.Context) (map[string]Worker, error) { return nil, nil }

func (noWorkers) Close(context.Context, []string) error { return nil }
