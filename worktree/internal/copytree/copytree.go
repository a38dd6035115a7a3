// Package copytree copies files and folders with their modes, times and
// symlinks, sharing blocks where the file system can. It makes no hard links,
// through which a change to the copy would reach the original.
package copytree

import (
	"bytes"
	"context"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"
)

// Copier copies from one worktree to another.
type Copier struct {
	// From and To are the worktrees. An absolute symlink into one is copied as
	// a link into the other.
	From, To string
	// Skip, when not nil, names the source paths to leave out.
	Skip func(path string) bool
	// Retarget, when not nil, names the text files in which paths into From become paths into To.
	Retarget func(path string) bool

	noReflink atomic.Bool
}

// Tree copies the folder source to target, which must not exist.
func (c *Copier) Tree(ctx context.Context, source, target string) error {
	group, ctx := errgroup.WithContext(ctx)
	// Each folder is filled by one goroutine, as the kernel locks it for every new file.
	// Twice the cores, since much of the time goes to waiting on the disk.
	group.SetLimit(2 * runtime.GOMAXPROCS(0))
	walk := &treeWalk{Copier: c, group: group}
	group.Go(func() error { return walk.folder(ctx, source, target) })
	if err := group.Wait(); err != nil {
		return err
	}
	// Last, and children first: a folder's mode may keep us out.
	for _, folder := range slices.Backward(walk.folders) {
		if err := os.Chmod(folder.path, folder.mode); err != nil {
			return err
		}
	}
	return nil
}

type treeWalk struct {
	*Copier
	group *errgroup.Group

	mu      sync.Mutex
	folders []madeFolder
}

type madeFolder struct {
	path string
	mode fs.FileMode
}

func (w *treeWalk) folder(ctx context.Context, source, target string) error {
	info, err := os.Stat(source)
	if err != nil {
		return err
	}
	entries, err := os.ReadDir(source)
	if err != nil {
		return err
	}
	if err := os.Mkdir(target, 0o700); err != nil {
		return err
	}
	w.mu.Lock()
	w.folders = append(w.folders, madeFolder{target, info.Mode()})
	w.mu.Unlock()
	for _, entry := range entries {
		from, to := filepath.Join(source, entry.Name()), filepath.Join(target, entry.Name())
		switch {
		case ctx.Err() != nil:
			err = ctx.Err()
		case w.Skip != nil && w.Skip(from):
		case !entry.IsDir():
			err = w.File(from, to, entry.Type())
		default:
			err = w.subfolder(ctx, from, to)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// subfolder leaves a folder to another goroutine, or copies it here when none is free.
func (w *treeWalk) subfolder(ctx context.Context, source, target string) error {
	copyIt := func() error { return w.folder(ctx, source, target) }
	if w.group.TryGo(copyIt) {
		return nil
	}
	return copyIt()
}

// Copies reports whether File takes entries of this type: not sockets, pipes or devices.
func Copies(kind fs.FileMode) bool { return kind.IsRegular() || kind&fs.ModeSymlink != 0 }

// File copies a file or symlink, of the given type, to a target that does not exist.
func (c *Copier) File(source, target string, kind fs.FileMode) error {
	if !Copies(kind) {
		return nil
	}
	if kind.IsRegular() {
		err := c.regular(source, target)
		if err != nil || c.Retarget == nil || !c.Retarget(source) {
			return err
		}
		return c.retarget(target)
	}
	link, err := os.Readlink(source)
	if err != nil {
		return err
	}
	if rest, ok := strings.CutPrefix(link, c.From+string(filepath.Separator)); ok {
		link = filepath.Join(c.To, rest)
	}
	return os.Symlink(link, target)
}

func (c *Copier) retarget(path string) error {
	from, to := []byte(c.From+string(filepath.Separator)), []byte(c.To+string(filepath.Separator))
	text, err := os.ReadFile(path)
	if err != nil || !bytes.Contains(text, from) || bytes.IndexByte(text, 0) >= 0 {
		return err
	}
	return os.WriteFile(path, bytes.ReplaceAll(text, from, to), 0) // it keeps its mode
}

// copyFile copies a regular file. reflink is tried first, until it fails once.
func (c *Copier) copyFile(source, target string, reflink func(from, to *os.File) error) error {
	from, err := os.Open(source)
	if err != nil {
		return err
	}
	defer from.Close()
	info, err := from.Stat()
	if err != nil {
		return err
	}
	to, err := os.OpenFile(target, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	if reflink == nil || c.noReflink.Load() || reflink(from, to) != nil {
		c.noReflink.Store(true)
		_, err = io.CopyN(to, from, info.Size())
	}
	if err == nil {
		err = to.Chmod(info.Mode().Perm())
	}
	if closeErr := to.Close(); err == nil {
		err = closeErr
	}
	if err != nil {
		return err
	}
	return os.Chtimes(target, time.Time{}, info.ModTime())
}
