package advance

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"devtool/internal/git"
	"devtool/internal/store"
)

// journal holds the move that is under way in a checkout.
func journal(tree *git.Repo) store.File[Move] {
	return store.File[Move]{Path: filepath.Join(tree.GitDir, "devtool-move.json"), Version: 1}
}

// Interrupted reports whether a move was begun in the checkout and not ended.
func Interrupted(tree *git.Repo) bool {
	_, err := os.Stat(journal(tree).Path)
	return err == nil
}

func (m Move) note(ctx context.Context, tree *git.Repo) error {
	return journal(tree).Update(ctx, func(noted *Move) error {
		*noted = m
		return nil
	})
}

func forget(tree *git.Repo) error { return os.Remove(journal(tree).Path) }

// Apply makes the move: first the files, then the index, then the branch. If a step fails, it goes back.
func (m Move) Apply(ctx context.Context, tree *git.Repo) error {
	if ctx.Err() != nil {
		return ctx.Err()
	}
	ctx = context.WithoutCancel(ctx) // half a move helps nobody
	if err := m.note(ctx, tree); err != nil {
		return err
	}
	if err := m.prepare(ctx, tree); err != nil {
		if unstaging := m.From.restoreIndex(ctx, tree); unstaging != nil {
			return errors.Join(err, unstaging)
		}
		return errors.Join(err, forget(tree))
	}
	err := tree.SwitchFiles(ctx, m.From.Files, m.To.Files, git.SwitchCarefully)
	if err == nil {
		err = m.conclude(ctx, tree)
	}
	if err != nil {
		if undoing := m.undo(ctx, tree); undoing != nil {
			return errors.Join(err, undoing)
		}
	}
	return errors.Join(err, forget(tree))
}

// prepare stages the edited files that the move rewrites, since git touches no others, and tries the rest.
func (m Move) prepare(ctx context.Context, tree *git.Repo) error {
	changes, err := tree.Diff(ctx, m.From.Files, m.To.Files)
	if err != nil {
		return err
	}
	status, err := tree.Status(ctx)
	if err != nil {
		return err
	}
	edited := map[string]bool{}
	for _, path := range status.Changed {
		edited[path] = true
	}
	var entries []git.Entry
	for _, change := range changes {
		if edited[change.Old.Path] {
			entries = append(entries, change.Old)
		}
	}
	if err := tree.Stage(ctx, entries); err != nil {
		return err
	}
	return tree.SwitchFiles(ctx, m.From.Files, m.To.Files, git.SwitchTrial)
}

// conclude follows the switch of the files.
func (m Move) conclude(ctx context.Context, tree *git.Repo) error {
	if err := m.To.restoreIndex(ctx, tree); err != nil {
		return err
	}
	return tree.MoveRefs(ctx, m.Reason, []git.Move{{Ref: "refs/heads/" + m.Branch, From: m.From.Commit, To: m.To.Commit}})
}

func (m Move) undo(ctx context.Context, tree *git.Repo) error {
	if err := m.reversed().forceFiles(ctx, tree); err != nil {
		return err
	}
	return m.From.restoreIndex(ctx, tree)
}

// restoreIndex writes only the entries that differ, so the others keep their flags and times.
func (s State) restoreIndex(ctx context.Context, tree *git.Repo) error {
	staged, err := tree.StagedTree(ctx)
	if err != nil {
		return err
	}
	changes, err := tree.Diff(ctx, staged, s.Index)
	if err != nil {
		return err
	}
	entries := make([]git.Entry, len(changes))
	for i, change := range changes {
		entries[i] = change.New
	}
	return tree.Stage(ctx, entries)
}
