// Package advance moves a checked-out branch to another commit, and carries the
// staged and unstaged work in its folder along. A move is planned in full and noted
// on disk before a file is touched, so one that is killed can be finished later.
package advance

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/git"
)

// State is a checkout at one moment.
type State struct {
	Commit git.ID `json:"commit"`
	Index  git.ID `json:"index"` // a tree
	Files  git.ID `json:"files"` // a tree: the tracked files as they are on disk
}

// Move takes a checkout from one state to another.
type Move struct {
	Branch string `json:"branch"`
	Reason string `json:"reason"` // for the reflog
	From   State  `json:"from"`
	To     State  `json:"to"`
}

// BlockedError means that work which is not committed would be lost.
type BlockedError struct {
	Files     []string
	Untracked bool // they would be overwritten; else their edits conflict
}

func (e *BlockedError) Error() string {
	if e.Untracked {
		return "untracked or ignored files would be overwritten: " + strings.Join(e.Files, ", ")
	}
	return "uncommitted changes conflict in " + strings.Join(e.Files, ", ")
}

// Plan works out the move and changes nothing. Its error may be a *BlockedError.
func Plan(ctx context.Context, tree *git.Repo, move git.Move, reason string) (Move, error) {
	planned := Move{Branch: strings.TrimPrefix(move.Ref, "refs/heads/"), Reason: reason}
	status, err := tree.Status(ctx)
	if err != nil {
		return planned, err
	}
	planned.From = State{Commit: move.From, Index: move.From, Files: move.From}
	planned.To = State{Commit: move.To, Index: move.To, Files: move.To}
	if len(status.Changed) > 0 {
		if err := planned.carryWork(ctx, tree, status.Changed); err != nil {
			return planned, err
		}
	}
	changes, err := tree.Diff(ctx, planned.From.Files, planned.To.Files)
	if err != nil {
		return planned, err
	}
	if files := tree.InTheWay(changes); len(files) > 0 {
		return planned, &BlockedError{Files: files, Untracked: true}
	}
	return planned, nil
}

func (m *Move) carryWork(ctx context.Context, tree *git.Repo, changed []string) (err error) {
	if m.From.Index, err = tree.StagedTree(ctx); err != nil {
		return err
	}
	if m.From.Files, err = tree.WorkingTree(ctx, withoutSubmodules(tree, changed)); err != nil {
		return err
	}
	if m.To.Files, err = m.carry(ctx, tree, m.From.Files); err != nil {
		return err
	}
	m.To.Index, err = m.carry(ctx, tree, m.From.Index)
	return err
}

func (m *Move) carry(ctx context.Context, tree *git.Repo, work git.ID) (git.ID, error) {
	merged, err := tree.Carry(ctx, m.From.Commit, work, m.To.Commit)
	if merged.Conflicts != nil {
		return "", &BlockedError{Files: merged.Conflicts}
	}
	return merged.Tree, err
}

// withoutSubmodules leaves out the checkouts that a move never writes in.
func withoutSubmodules(tree *git.Repo, paths []string) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		_, err := os.Lstat(filepath.Join(tree.Root, path, ".git"))
		return err == nil
	})
}

func (m Move) reversed() Move {
	m.From, m.To = m.To, m.From
	return m
}
