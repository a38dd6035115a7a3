// Package originals keeps what working files held before placeholders were
// written to them, and puts it back.
package originals

import (
	"context"
	"crypto/aes"
	"crypto/cipher"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/store"
	"devtool/internal/ui"
)

// Vault is a folder of saved files. They are sealed so that no search of the
// disk, log or bug report turns up a secret. The key lies beside them: losing
// it would lose the values, which were plain in the working file anyway.
type Vault struct{ Dir string }

// Saved is one file before and after one redaction.
type Saved struct {
	Worktree string `json:"worktree"`
	Path     string `json:"path"`
	Original []byte `json:"original"`
	Redacted []byte `json:"redacted"`

	file string
}

type keyState struct {
	Key []byte `json:"key"`
}

// key makes the key on first use, and never writes it again.
func (v Vault) key(ctx context.Context) ([]byte, error) {
	file := store.File[keyState]{Path: filepath.Join(v.Dir, "key"), Version: 1}
	kept, err := file.Load()
	if err != nil || kept.Key != nil {
		return kept.Key, err
	}
	err = file.Update(ctx, func(state *keyState) error {
		if state.Key == nil {
			state.Key = make([]byte, 32)
			_, _ = rand.Read(state.Key) // never fails
		}
		kept = *state
		return nil
	})
	return kept.Key, err
}

func (v Vault) cipher(ctx context.Context) (cipher.AEAD, error) {
	key, err := v.key(ctx)
	if err != nil {
		return nil, err
	}
	block, err := aes.NewCipher(key)
	if err != nil {
		return nil, err
	}
	return cipher.NewGCMWithRandomNonce(block)
}

// Save stores a file's two versions.
func (v Vault) Save(ctx context.Context, saved Saved) error {
	aead, err := v.cipher(ctx)
	if err != nil {
		return err
	}
	saved.Original, saved.Redacted = aead.Seal(nil, nil, saved.Original, nil), aead.Seal(nil, nil, saved.Redacted, nil)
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
	aead, err := v.cipher(ctx)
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
		if saved.file = file; saved.Worktree != worktree {
			continue
		}
		for _, sealed := range []*[]byte{&saved.Original, &saved.Redacted} {
			if *sealed, err = aead.Open(nil, nil, *sealed, nil); err != nil {
				return nil, ui.Errorf("%s does not open with the key beside it", file).WithHint("put back the file called key, or move this one away")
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
