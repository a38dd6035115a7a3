package redact

import (
	"bytes"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"sync"

	"devtool/internal/git"
	"devtool/internal/store"
)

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

// fileWriter replaces some of one worktree's files.
type fileWriter struct {
	tree *git.Repo
	// forgetSizes rewrites the index once for all of them, and only when one is ready to be moved in.
	forgetSizes func() error
}

func newFileWriter(ctx context.Context, tree *git.Repo, paths []string) fileWriter {
	return fileWriter{tree, sync.OnceValue(func() error { return tree.ForgetSizes(ctx, paths) })}
}

// replace writes a file, unless an editor has saved it since it was read. Git
// forgets its size first, so that it is not taken for changed even if we are killed.
func (w fileWriter) replace(path string, read, replacement []byte) error {
	file := filepath.Join(w.tree.Root, path)
	return store.Replace(file, store.ModeOr(file, 0o644), func(out io.Writer) error {
		if _, err := out.Write(replacement); err != nil {
			return err
		}
		if err := w.forgetSizes(); err != nil {
			return err
		}
		if now, err := os.ReadFile(file); err != nil || !bytes.Equal(now, read) {
			return errors.New("it changed while it was being read; try again")
		}
		return nil
	})
}
