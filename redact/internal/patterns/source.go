package patterns

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"devtool/internal/errs"
	"devtool/internal/store"
	"devtool/internal/textfile"
	"devtool/redact/internal/match"
	"devtool/redact/internal/sealed"
)

// Source is a patterns file. One in a worktree is ignored by git, so `git clean -x`
// and `git stash -a` take it away. It has a sealed copy, which they do not reach.
type Source struct {
	Path string
	Copy string // "" for none
}

// Loaded is the rules of a Source.
type Loaded struct {
	Rules    []*match.Rule
	FromCopy bool
}

type sealedCopy struct {
	Key    sealed.Key `json:"key"`
	Sealed []byte     `json:"sealed"`
}

func (s Source) copyFile() store.File[sealedCopy] {
	return store.File[sealedCopy]{Path: s.Copy, Version: 1}
}

// Load reads the file, called name in messages, and brings its copy up to date.
// Where the file is missing it reads the copy, if there is one.
func (s Source) Load(ctx context.Context, name string) (Loaded, error) {
	text, _, err := textfile.Read(s.Path)
	if errors.Is(err, fs.ErrNotExist) {
		return s.loadCopy(name)
	}
	if err != nil {
		return Loaded{}, errs.Errorf("cannot read your patterns: %w", err).WithHint("nothing can be checked until %s is readable", name)
	}
	f, err := parse(text, name)
	if err == nil {
		_ = s.saveCopy(ctx, text) // a scan must work where the git folder is read-only
	}
	return Loaded{Rules: f.rules}, err
}

func (s Source) loadCopy(name string) (Loaded, error) {
	if _, err := os.Lstat(s.Path); err == nil {
		return Loaded{}, errs.Errorf("%s is a link to a file that is gone", name).WithHint("restore that file, or delete the link")
	}
	text, found, err := s.readCopy()
	if err != nil || !found {
		return Loaded{}, err
	}
	f, err := parse(text, name)
	return Loaded{f.rules, true}, err
}

func (s Source) readCopy() (text []byte, found bool, err error) {
	if s.Copy == "" {
		return nil, false, nil
	}
	state, err := s.copyFile().Load()
	if err != nil || state.Key == nil {
		return nil, false, err
	}
	if text, err = state.Key.Open(state.Sealed); err != nil {
		return nil, false, errs.Errorf("%s, the copy of your patterns, is damaged", s.Copy).WithHint("write %s again", s.Path)
	}
	return text, true, nil
}

func (s Source) saveCopy(ctx context.Context, text []byte) error {
	saved, found, err := s.readCopy()
	if s.Copy == "" || found && bytes.Equal(saved, text) {
		return nil
	}
	if err != nil { // the file itself is whole, so a damaged copy is worth nothing
		_ = os.Remove(s.Copy)
	}
	return s.copyFile().Update(ctx, func(state *sealedCopy) (err error) {
		state.Key = sealed.NewKey()
		state.Sealed, err = state.Key.Seal(text)
		return err
	})
}

// Recover writes a missing file again from its copy, and reports whether it did.
func (s Source) Recover() (bool, error) {
	if _, err := os.Lstat(s.Path); err == nil {
		return false, nil
	}
	text, found, err := s.readCopy()
	if err != nil || !found {
		return false, err
	}
	if err := os.MkdirAll(filepath.Dir(s.Path), 0o755); err != nil {
		return false, err
	}
	return true, store.WriteFile(s.Path, text, 0o600)
}
