package redact

import (
	"bytes"
	"context"
	"slices"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact/internal/kept"
)

// All worktrees share the kept values. When one is rotated, a working file
// elsewhere that has the old one would show as changed, and its next commit
// would bring the old one back. So it gets the new one, in two steps: its
// placeholders before the store is saved, and its values after. A kill between
// them leaves a clean tree that `restore` fills.

// checkout is a worktree, and the blobs that it has staged for the kept paths.
type checkout struct {
	*git.Repo
	staged map[string]git.ID
}

// workingCopy is a working file that holds kept values.
type workingCopy struct {
	tree                   *git.Repo
	path                   string
	file, earlier          *kept.File // as it is being changed, and as it was
	data, staged, redacted []byte
}

// worktreesOf opens each worktree that is on disk.
func worktreesOf(ctx context.Context, repo *git.Repo) (trees []*git.Repo, err error) {
	listed, err := repo.Worktrees(ctx)
	for _, worktree := range listed {
		tree, openErr := repo.WorktreeAt(worktree.Path)
		switch {
		case openErr == nil && !worktree.Bare:
			trees = append(trees, tree)
		case worktree.Main && repo.Root != "" && repo.GitDir == repo.CommonDir:
			trees = append(trees, repo) // only --work-tree ties it to the clone
		}
	}
	return trees, err
}

func (k *keeper) openCheckouts() error {
	k.checkouts = []checkout{}
	trees, err := worktreesOf(k.ctx, k.repo)
	if err != nil {
		return err
	}
	for _, tree := range trees {
		if k.spared != nil && tree.GitDir == k.spared.GitDir {
			continue
		}
		staged, err := tree.StagedIDs(k.ctx, k.values.Paths())
		if err != nil {
			k.warnOfCopy(tree, "", err)
			continue
		}
		k.checkouts = append(k.checkouts, checkout{tree, staged})
	}
	return nil
}

// noteCopies reads a kept file in each worktree, before its values change.
func (k *keeper) noteCopies(path string, file *kept.File) error {
	if k.checkouts == nil {
		if err := k.openCheckouts(); err != nil {
			return err
		}
	}
	for _, tree := range k.checkouts {
		c := workingCopy{tree: tree.Repo, path: path, file: file}
		var err error
		if c.data, err = readWorkingFile(tree.Repo, path); err == nil {
			c.staged, err = readStagedBlob(k.objects, tree.staged[path])
		}
		if err != nil {
			k.warnOfCopy(tree.Repo, path, err)
			continue
		}
		c.redacted = hide(file, c.data, c.staged)
		if !bytes.Equal(c.redacted, c.data) {
			pin(file, c.redacted)
			c.earlier = file.Clone()
			k.copies = append(k.copies, c)
		}
	}
	return nil
}

// emptyOutdatedCopies writes placeholders to each copy that the change has left behind.
func (k *keeper) emptyOutdatedCopies() (emptied []workingCopy) {
	outdated := slices.DeleteFunc(k.copies, func(c workingCopy) bool { return bytes.Equal(hide(c.file, c.data, c.staged), c.redacted) })
	for _, tree := range k.checkouts {
		copies, paths := copiesIn(tree.Repo, outdated)
		files := newFileWriter(k.ctx, tree.Repo, paths)
		for _, c := range copies {
			if err := files.replace(c.path, c.data, c.redacted); err != nil {
				k.warnOfCopy(c.tree, c.path, err)
				continue
			}
			emptied = append(emptied, c)
		}
	}
	return emptied
}

// refill gives the emptied copies the values that the store has now.
func (k *keeper) refill(emptied []workingCopy, saved bool) {
	ctx := context.WithoutCancel(k.ctx)
	for _, tree := range k.checkouts {
		copies, paths := copiesIn(tree.Repo, emptied)
		files := newFileWriter(ctx, tree.Repo, paths)
		for _, c := range copies {
			file := c.file
			if !saved {
				file = c.earlier
			}
			if err := files.replace(c.path, c.redacted, fill(file.Fill, c.redacted).Text); err != nil {
				k.warnOfCopy(c.tree, c.path, err)
			}
		}
		if err := tree.Recheck(ctx, paths); err != nil {
			k.warnOfCopy(tree.Repo, paths[0], err)
		}
	}
}

func copiesIn(tree *git.Repo, all []workingCopy) (copies []workingCopy, paths []string) {
	for _, c := range all {
		if c.tree == tree {
			copies, paths = append(copies, c), append(paths, c.path)
		}
	}
	return copies, paths
}

func (k *keeper) warnOfCopy(tree *git.Repo, path string, err error) {
	k.warnings = append(k.warnings, report.Finding{
		Rule: filterRule, Severity: report.Warning, File: path,
		Message: "the worktree " + tree.Root + " may still have an old value: " + err.Error(),
		Hint:    "check the file there before its next commit",
	})
}
