package redact

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/store"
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
	for _, c := range k.copies {
		if bytes.Equal(hide(c.file, c.data, c.staged), c.redacted) {
			continue
		}
		if err := rewriteKeptFile(k.ctx, c.tree, c.path, c.data, c.redacted); err != nil {
			k.warnOfCopy(c.tree, c.path, err)
			continue
		}
		emptied = append(emptied, c)
	}
	return emptied
}

// refill gives the emptied copies the values that the store has now.
func (k *keeper) refill(emptied []workingCopy, saved bool) {
	ctx := context.WithoutCancel(k.ctx)
	for _, c := range emptied {
		file := c.file
		if !saved {
			file = c.earlier
		}
		err := rewriteKeptFile(ctx, c.tree, c.path, c.redacted, fill(file.Fill, c.redacted).Text)
		if err == nil {
			err = c.tree.Recheck(ctx, []string{c.path})
		}
		if err != nil {
			k.warnOfCopy(c.tree, c.path, err)
		}
	}
}

func (k *keeper) warnOfCopy(tree *git.Repo, path string, err error) {
	k.warnings = append(k.warnings, report.Finding{
		Rule: filterRule, Severity: report.Warning, File: path,
		Message: "the worktree " + tree.Root + " may still have an old value: " + err.Error(),
		Hint:    "check the file there before its next commit",
	})
}

// readWorkingFile gives nil for a file that is absent, special or over maxKeptText.
func readWorkingFile(tree *git.Repo, path string) ([]byte, error) {
	name := filepath.Join(tree.Root, path)
	info, err := os.Lstat(name)
	if errors.Is(err, fs.ErrPermission) {
		return nil, err
	}
	if err != nil || !info.Mode().IsRegular() || info.Size() > maxKeptText {
		return nil, nil //nolint:nilerr // a folder on its path may have become a file
	}
	return os.ReadFile(name)
}

// readStagedBlob gives nil for no blob, and for one over maxKeptText.
func readStagedBlob(objects *git.Objects, id git.ID) ([]byte, error) {
	if id.Missing() {
		return nil, nil
	}
	object, err := objects.Open(id)
	if err != nil || object.Size > maxKeptText {
		return nil, err
	}
	return objects.Read(id)
}

// rewriteKeptFile replaces a working file, unless an editor has saved it since
// it was read. Git forgets its size first, so that it is not taken for changed
// even if we are killed.
func rewriteKeptFile(ctx context.Context, tree *git.Repo, path string, read, replacement []byte) error {
	file := filepath.Join(tree.Root, path)
	return store.Replace(file, store.ModeOr(file, 0o644), func(w io.Writer) error {
		if _, err := w.Write(replacement); err != nil {
			return err
		}
		if err := tree.ForgetSizes(ctx, []string{path}); err != nil {
			return err
		}
		if now, err := os.ReadFile(file); err != nil || !bytes.Equal(now, read) {
			return errors.New("it changed while it was being read; try again")
		}
		return nil
	})
}
