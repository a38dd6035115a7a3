package worktree

import (
	"errors"
	"os"
	"path/filepath"

	"devtool/internal/git"
)

// pendingStep is a part of the checkout that is still to do. Each is a file in
// the worktree's git folder: the record would need an fsync behind thousands of
// fresh files, and would not vanish with the worktree.
type pendingStep string

const (
	writeFiles pendingStep = "devtool-needs-files"
	runHook    pendingStep = "devtool-needs-hook"
)

func (s pendingStep) path(tree *git.Repo) string { return filepath.Join(tree.GitDir, string(s)) }

func (s pendingStep) add(tree *git.Repo) error { return os.WriteFile(s.path(tree), nil, 0o600) }

func (s pendingStep) isPending(tree *git.Repo) bool { return exists(s.path(tree)) }

func (s pendingStep) finish(tree *git.Repo) error { return os.RemoveAll(s.path(tree)) }

func addPendingSteps(tree *git.Repo) error {
	return errors.Join(runHook.add(tree), writeFiles.add(tree))
}

// lacksFiles reports whether the worktree's files were never all written.
func lacksFiles(tree *git.Repo) bool { return writeFiles.isPending(tree) || !tree.Populated() }
