package store

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/rogpeppe/go-internal/robustio"

	"devtool/internal/errs"
)

// TempPattern names the file that Replace writes first, which kill -9 can leave behind.
const TempPattern = ".devtool-*.tmp"

// WriteFile replaces path with data in one step. See Replace.
func WriteFile(path string, data []byte, mode fs.FileMode) error {
	return Replace(path, mode, func(w io.Writer) error {
		_, err := w.Write(data)
		return err
	})
}

// Replace gives path the content that write produces, whole or not at all. A
// symlink is written through, as dotfile managers expect. The folder must exist.
func Replace(path string, mode fs.FileMode, write func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	temp, err := os.CreateTemp(filepath.Dir(path), TempPattern)
	if err != nil {
		return writeError(path, err)
	}
	err = write(temp)
	if err == nil {
		err = temp.Chmod(mode)
	}
	if err == nil {
		err = temp.Sync()
	}
	if closeErr := temp.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = robustio.Rename(temp.Name(), path) // Windows refuses for as long as anyone reads it
	}
	if err != nil {
		_ = os.Remove(temp.Name())
		return writeError(path, err)
	}
	return nil
}

// ModeOr returns the permissions of the file at path, or fallback if it has none.
func ModeOr(path string, fallback fs.FileMode) fs.FileMode {
	if info, err := os.Stat(path); err == nil {
		return info.Mode().Perm()
	}
	return fallback
}

// writeError names the real file, not the temporary one.
func writeError(path string, err error) error {
	system, ok := errors.AsType[*fs.PathError](err)
	if !ok {
		return err
	}
	return errs.Errorf("cannot write %s: %w", path, system.Err).
		WithHint("the file is unchanged; check the folder's permissions and free space")
}
