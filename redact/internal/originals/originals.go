// Package originals keeps what working files held before placeholders were
// written to them, and puts it back.
package originals

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/errs"
	"devtool/internal/store"
	"devtool/redact/internal/sealed"
)

// Vault is a folder of saved files, and the key that seals them.
type Vault struct{ Dir string }

// Saved is one file before and after one redaction.
type Saved struct {
	Worktree string `json:"worktree"`
	Path     string `json:"path"`
	Original []byte `json:"original"`
	Redacted []byte `json:"redacted"`
	// InStore means that the store of values has them too. They come back from
	// there, since it knows of later rotations.
	InStore bool `json:"in_store,omitempty"`

	file string
}

type keyState struct {
	Key sealed.Key `json:"key"`
}

// key makes the key on first use, and never writes it again.
func (v Vault) key(ctx context.Context) (sealed.Key, error) {
	file := store.File[keyState]{Path: filepath.Join(v.Dir, "key"), Version: 1}
	kept, err := file.Load()
	if err != nil || kept.Key != nil {
		return kept.Key, err
	}
	err = file.Update(ctx, func(state *keyState) error {
		if state.Key == nil {
			state.Key = sealed.NewKey()
		}
		kept = *state
		return nil
	})
	return kept.Key, err
}

// Save stores a file's two versions.
func (v Vault) Save(ctx context.Context, saved Saved) error {
	key, err := v.key(ctx)
	if err != nil {
		return err
	}
	for _, text := range []*[]byte{&saved.Original, &saved.Redacted} {
		if *text, err = key.Seal(*text); err != nil {
			return err
		}
	}
	name := fmt.Sprintf("%020d-%s.json", time.Now().UnixNano(), rand.Text()[:8])
	return store.File[Saved]{Path: filepath.Join(v.Dir, name), Version: 1}.Update(ctx, func(state *Saved) error {
		*state = saved
		return nil
	})
}

// List returns what was saved in a worktree, newest first.
func (v Vault) List(ctx context.Context, worktree string) (all []Saved, err error) {
	entries, err := os.ReadDir(v.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	key, err := v.key(ctx)
	if err != nil {
		return nil, err
	}
	for _, entry := range slices.Backward(entries) {
		if !strings.HasSuffix(entry.Name(), ".json") {
			continue
		}
		file := filepath.Join(v.Dir, entry.Name())
		saved, err := store.File[Saved]{Path: file, Version: 1}.Load()
		if err != nil {
			return nil, err
		}
		saved.file = file
		if saved.Worktree != worktree {
			continue
		}
		for _, text := range []*[]byte{&saved.Original, &saved.Redacted} {
			if *text, err = key.Open(*text); err != nil {
				return nil, errs.Errorf("%s does not open with the key beside it", file).WithHint("put back the file called key, or move this one away")
			}
		}
		all = append(all, saved)
	}
	return all, nil
}

// Forget deletes what has been put back.
func (s Saved) Forget() error {
	_ = os.Remove(s.file + ".lock")
	return os.Remove(s.file)
}
