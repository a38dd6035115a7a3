package store

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Queue is a folder of items, a File each, in the order of their names. An
// item changes hands by rename, so whatever crashes, it is in exactly one
// queue. There is no lock: an item has one writer at a time.
type Queue[T any] struct {
	Dir     string
	Version int
}

// NewName is a name that sorts after those made before it.
func NewName() string { return fmt.Sprintf("%019d-%s", time.Now().UnixNano(), rand.Text()[:8]) }

func (q Queue[T]) file(name string) File[T] {
	return File[T]{Path: filepath.Join(q.Dir, name+".json"), Version: q.Version}
}

// Names lists the items in order.
func (q Queue[T]) Names() ([]string, error) {
	entries, err := os.ReadDir(q.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	var names []string
	for _, entry := range entries {
		if name, ok := strings.CutSuffix(entry.Name(), ".json"); ok {
			names = append(names, name)
		}
	}
	return names, err
}

// Get reads an item. One that is not there gives T's zero value.
func (q Queue[T]) Get(name string) (T, error) { return q.file(name).Load() }

// Put adds an item, or replaces it.
func (q Queue[T]) Put(name string, item T) error {
	file := q.file(name)
	data, err := file.encode(&item)
	if err == nil {
		err = os.MkdirAll(q.Dir, 0o700)
	}
	if err != nil {
		return err
	}
	return WriteFile(file.Path, data, 0o600)
}

// Move hands an item to another queue.
func (q Queue[T]) Move(name string, to Queue[T]) error {
	if err := os.MkdirAll(to.Dir, 0o700); err != nil {
		return err
	}
	return os.Rename(q.file(name).Path, to.file(name).Path)
}

// SetAside keeps an item that cannot be read from holding up the others, and
// says where it now is.
func (q Queue[T]) SetAside(name string) (string, error) {
	path := q.file(name).Path
	return path + ".damaged", os.Rename(path, path+".damaged")
}

// Remove drops an item, if it is there.
func (q Queue[T]) Remove(name string) error {
	if err := os.Remove(q.file(name).Path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}

// Expire drops the items that have not been written for longer than age.
func (q Queue[T]) Expire(age time.Duration) {
	names, _ := q.Names()
	for _, name := range names {
		if info, err := os.Stat(q.file(name).Path); err == nil && time.Since(info.ModTime()) > age {
			_ = q.Remove(name) // it is tried again next time
		}
	}
}
