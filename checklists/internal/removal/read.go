package removal

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"

	"golang.org/x/sync/errgroup"

	"devtool/internal/git"
	"devtool/internal/sniff"
	"devtool/internal/textfile"
)

// MaxFileSize is the size past which a file is named instead of searched.
const MaxFileSize = 32 << 20

// Each reader opens the repository for itself, which pays only for many files.
const (
	maxReaders     = 8
	filesPerReader = 200
)

// read calls visit, from several goroutines, with the text of each entry that has any.
func (c *change) read(ctx context.Context, entries []git.Entry, visit func(i int, text []byte)) error {
	deliver := func(i int, data []byte, err error) {
		switch {
		case errors.Is(err, git.ErrTooLarge):
			c.noteUnchecked(entries[i].Path, TooLarge)
		case err != nil:
			c.noteUnchecked(entries[i].Path, Unreadable)
		case !sniff.IsBinary(data):
			text, _ := textfile.Decode(data)
			visit(i, text)
		}
	}
	readers := min(runtime.GOMAXPROCS(0), maxReaders, 1+len(entries)/filesPerReader)
	var group errgroup.Group
	for reader := range readers {
		group.Go(func() error {
			var ids []git.ID
			var indexes []int
			for i := reader * len(entries) / readers; i < (reader+1)*len(entries)/readers; i++ {
				switch entry := entries[i]; {
				case !entry.Mode.Regular():
				case entry.ID.Missing():
					data, err := readWorkingFile(filepath.Join(c.repo.Root, entry.Path))
					deliver(i, data, err)
				default:
					ids = append(ids, entry.ID)
					indexes = append(indexes, i)
				}
			}
			return c.repo.EachBlob(ctx, ids, MaxFileSize, func(i int, data []byte, err error) { deliver(indexes[i], data, err) })
		})
	}
	return group.Wait()
}

func (c *change) noteUnchecked(name string, why Obstacle) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.Role(name) != Skipped {
		c.unchecked[name] = why
	}
}

func (c *change) isWorkingFile(name string) bool {
	info, err := os.Lstat(filepath.Join(c.repo.Root, name))
	return err == nil && info.Mode().IsRegular()
}

func readWorkingFile(name string) ([]byte, error) {
	info, err := os.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && !info.Mode().IsRegular():
		return nil, nil
	case err == nil && info.Size() > MaxFileSize:
		return nil, git.ErrTooLarge
	}
	return os.ReadFile(name)
}
