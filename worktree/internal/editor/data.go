package editor

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/store"
)

// maxDataPath leaves room for the socket that VS Code puts in the folder:
// macOS allows a socket's path 103 bytes.
const maxDataPath = 87

// backups is where VS Code keeps the text of unsaved editors.
const backups = "Backups"

// Data is the --user-data-dir of one editor for one worktree.
type Data struct{ Path string }

// homes are the folders that may hold Data, the most lasting first.
func homes() []string {
	private := fmt.Sprintf("devtool-%d", os.Getuid())
	list := []string{filepath.Join(os.TempDir(), private), filepath.Join("/tmp", private)}
	if dir, err := store.UserDir(); err == nil {
		return append([]string{filepath.Join(dir, "editor")}, list...)
	}
	return list
}

func dataName(editor, worktree string) string {
	sum := sha256.Sum256([]byte(strings.ToLower(editor) + "\x00" + worktree))
	return hex.EncodeToString(sum[:6]) // short, because of maxDataPath
}

// Data names the editor's folder for a worktree, in the first home that is short enough.
func (e Editor) Data(worktree string) (data Data) {
	for _, home := range homes() {
		data.Path = filepath.Join(home, dataName(e.Name(), worktree))
		if len(data.Path) <= maxDataPath {
			break
		}
	}
	return data
}

// AllData lists the folders that exist for a worktree.
func AllData(worktree string) (all []Data) {
	for _, home := range homes() {
		if !isPrivate(home) {
			continue
		}
		for editor := range strings.FieldsSeq(vscodeFamily) {
			path := filepath.Join(home, dataName(editor, worktree))
			if _, err := os.Lstat(path); err == nil {
				all = append(all, Data{path})
			}
		}
	}
	return all
}

// Make creates the folder. With clean, it first closes the editor and forgets
// all but unsaved text.
func (d Data) Make(ctx context.Context, clean bool) error {
	home := filepath.Dir(d.Path)
	if err := os.MkdirAll(home, 0o700); err != nil {
		return err
	}
	if !isPrivate(home) {
		return errs.Errorf("%s is not yours alone", home).WithHint("remove it, or pass --profile NAME")
	}
	if clean {
		if err := d.empty(ctx); err != nil {
			return err
		}
	}
	return os.MkdirAll(d.Path, 0o700)
}

func (d Data) empty(ctx context.Context) error {
	if err := d.closeEditor(ctx); err != nil {
		return err
	}
	entries, _ := os.ReadDir(d.Path) // it may not exist yet
	for _, entry := range entries {
		if entry.Name() == backups && d.HasUnsaved() {
			continue
		}
		if err := os.RemoveAll(filepath.Join(d.Path, entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

// HasUnsaved reports whether the editor holds text that is in no file.
func (d Data) HasUnsaved() (found bool) {
	_ = filepath.WalkDir(filepath.Join(d.Path, backups), func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && entry.Name() != "workspaces.json" { // that one only lists windows
			found = true
		}
		return nil
	})
	return found
}

// Remove closes the editor and deletes the folder.
func (d Data) Remove(ctx context.Context) error {
	if err := d.closeEditor(ctx); err != nil {
		return err
	}
	return os.RemoveAll(d.Path)
}
