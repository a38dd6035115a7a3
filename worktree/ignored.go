package worktree

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"devtool/worktree/internal/setup"
)

// noteMade records as set-up's own the ignored paths that are not the user's.
func (r *record) noteMade(theirs, ignored []string) {
	for _, name := range setup.Fold(r.Path, ignored) {
		if path := filepath.Join(r.Path, name); !slices.Contains(theirs, name) && !setup.IsGenerated(path) {
			if r.Made == nil {
				r.Made = map[string]int64{}
			}
			r.Made[name] = newest(path)
		}
	}
}

// made reports whether set-up made an ignored path, and nobody has written to it since.
func (r *record) made(name string) bool {
	when, ok := r.Made[name]
	return ok && newest(filepath.Join(r.Path, name)) <= when
}

// newest is the time of the latest file at or below path, in nanoseconds.
func newest(path string) (latest int64) {
	_ = filepath.Walk(path, func(_ string, info fs.FileInfo, err error) error {
		if err == nil && !info.IsDir() {
			latest = max(latest, info.ModTime().UnixNano())
		}
		return nil
	})
	return latest
}

// ownIgnored lists, from the ignored paths of the checkout at root, the files
// that exist nowhere else: not a tool's, not set-up's, and not a copy of the
// same file under original.
func (r *record) ownIgnored(root, original string, ignored []string) (own []string, err error) {
	for _, top := range setup.Fold(root, ignored) {
		madeAt, made := r.Made[top]
		err := filepath.WalkDir(filepath.Join(root, top), func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				return err
			}
			generated := setup.IsGenerated(path)
			if generated && entry.IsDir() {
				return fs.SkipDir
			}
			info, err := entry.Info()
			if err != nil || generated || !info.Mode().IsRegular() || made && info.ModTime().UnixNano() <= madeAt {
				return err
			}
			name, err := filepath.Rel(root, path)
			if original == "" || !isCopy(path, info, filepath.Join(original, name)) {
				own = append(own, filepath.ToSlash(name))
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return own, nil
}

// maxCompared bounds memory. A larger file is a copy if its size and time agree, which copying keeps.
const maxCompared = 32 << 20

func isCopy(path string, info fs.FileInfo, original string) bool {
	other, err := os.Lstat(original) // a link there may lead right back here
	if err != nil || !other.Mode().IsRegular() || other.Size() != info.Size() || os.SameFile(info, other) {
		return false
	}
	if info.Size() > maxCompared {
		return other.ModTime().Equal(info.ModTime())
	}
	ours, err := os.ReadFile(path)
	theirs, otherErr := os.ReadFile(original)
	return err == nil && otherErr == nil && bytes.Equal(ours, theirs)
}
