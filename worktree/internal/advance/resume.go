package advance

import (
	"context"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
)

// Resume finishes the move that was Interrupted. If the branch has been moved by
// hand since, it gives the move up instead, and returns it.
func Resume(ctx context.Context, tree *git.Repo) (abandoned *Move, err error) {
	m, err := journal(tree).Load()
	if err != nil {
		return nil, err
	}
	if err := tree.ClearStaleLocks(ctx, m.Branch); err != nil {
		return nil, err
	}
	branch, err := tree.Branch(ctx)
	if err != nil {
		return nil, err
	}
	head, err := tree.Lookup(ctx, "HEAD")
	switch {
	case err != nil:
		return nil, err
	case head == m.To.Commit: // the branch moves last
		return nil, forget(tree)
	case head != m.From.Commit || branch != m.Branch:
		return &m, forget(tree)
	}
	ctx = context.WithoutCancel(ctx)
	if err := m.refuseNewlyStaged(ctx, tree); err != nil {
		return nil, err
	}
	if err := m.forceFiles(ctx, tree); err != nil {
		return nil, err
	}
	if err := m.conclude(ctx, tree); err != nil {
		return nil, err
	}
	return nil, forget(tree)
}

// refuseNewlyStaged fails if the index has something that is in none of the move's own trees.
func (m Move) refuseNewlyStaged(ctx context.Context, tree *git.Repo) error {
	staged, err := tree.StagedTree(ctx)
	if err != nil {
		return err
	}
	changes, err := unlikeAll(ctx, tree, staged, m.From.Index, m.From.Files, m.To.Index, m.To.Files)
	if err != nil || len(changes) == 0 {
		return err
	}
	var paths []string
	for _, change := range changes {
		paths = append(paths, change.New.Path)
	}
	return errs.Refusef("a move of %s was cut short, and since then you have staged %s", m.Branch, strings.Join(paths, ", ")).
		WithHint("unstage that with `git reset` in %s, and run this command again", tree.Root)
}

// forceFiles brings the files to m.To from anywhere on the way there. It refuses if one was edited meanwhile.
func (m Move) forceFiles(ctx context.Context, tree *git.Repo) error {
	changes, err := tree.Diff(ctx, m.From.Files, m.To.Files)
	if err != nil {
		return err
	}
	edited, err := m.editedOnTheWay(ctx, tree, changes)
	if err != nil {
		return err
	}
	if len(edited) > 0 {
		return errs.Refusef("a move of %s was cut short, and since then you have edited %s", m.Branch, strings.Join(edited, ", ")).
			WithHint("move that out of %s, run this command again, and then redo your edits", tree.Root)
	}
	before := make([]git.Entry, len(changes))
	for i, change := range changes {
		before[i] = change.Old
	}
	if err := tree.Stage(ctx, before); err != nil {
		return err
	}
	return tree.SwitchFiles(ctx, m.From.Files, m.To.Files, git.SwitchByForce)
}

// editedOnTheWay lists the files that a killed git cannot have left as they are. It
// deletes a file before it writes the new one, so one may be absent or cut short.
func (m Move) editedOnTheWay(ctx context.Context, tree *git.Repo, changes []git.Change) (edited []string, err error) {
	moved := map[string]git.Change{}
	var paths []string
	for _, change := range changes {
		moved[change.New.Path] = change
		paths = append(paths, change.New.Path)
	}
	now, err := tree.WorkingTree(ctx, withoutSubmodules(tree, paths))
	if err != nil {
		return nil, err
	}
	unknown, err := unlikeAll(ctx, tree, now, m.From.Files, m.To.Files)
	for _, found := range unknown {
		change, isMoved := moved[found.New.Path]
		if !isMoved || found.New.ID.Missing() || found.New.Mode == git.ModeSubmodule {
			continue
		}
		if !tree.IsCutShort(ctx, change.New) && !tree.IsCutShort(ctx, change.Old) {
			edited = append(edited, change.New.Path)
		}
	}
	for _, path := range tree.InTheWay(changes) {
		if _, isMoved := moved[path]; !isMoved {
			edited = append(edited, path)
		}
	}
	return edited, err
}

// unlikeAll gives the files of subject that are different in each of the other trees.
func unlikeAll(ctx context.Context, tree *git.Repo, subject git.ID, others ...git.ID) (unlike []git.Change, err error) {
	differences := map[string]int{}
	for _, other := range others {
		changes, err := tree.Diff(ctx, other, subject)
		if err != nil {
			return nil, err
		}
		for _, change := range changes {
			differences[change.New.Path]++
			if differences[change.New.Path] == len(others) {
				unlike = append(unlike, change)
			}
		}
	}
	return unlike, nil
}
