package redact

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"devtool/internal/errs"
)

// diskFile is a file to scan, or a folder that could not be listed.
type diskFile struct {
	path    string // slash-separated, from the root
	regular bool   // known to be a regular file
	listed  bool   // named by git, so it may be gone from disk
	err     error
}

// scanFiles reads files on all cores, and hands each one's inventory to collect, one at a time.
func (r *Redactor) scanFiles(ctx context.Context, paths []string, collect func(*worker, diskFile, inventory) error) (result Result, err error) {
	var mu sync.Mutex
	feed := func(send func(diskFile)) error { return r.listFiles(ctx, paths, send) }
	err = inParallel(ctx, r, bulk, feed, func(w *worker, file diskFile) {
		found, err := w.readFile(file)
		mu.Lock()
		defer mu.Unlock()
		result.count(file.path, found, cmp.Or(err, collect(w, file, found)))
	})
	slices.SortFunc(result.Failures, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return result, err
}

func (w *worker) readFile(file diskFile) (inventory, error) {
	if file.err != nil {
		return inventory{}, file.err
	}
	if w.exempt(file.path) || isPatternsFile(file.path) {
		return inventory{skipped: skippedAllowed}, nil
	}
	path := filepath.Join(w.root, file.path)
	if !file.regular {
		switch info, err := os.Lstat(path); {
		case errors.Is(err, fs.ErrNotExist) && file.listed:
			return inventory{skipped: skippedAbsent}, nil
		case err != nil:
			return inventory{}, bare(err)
		case info.Mode()&fs.ModeSymlink != 0:
			return inventory{skipped: skippedSymlink}, nil
		case info.IsDir():
			return inventory{skipped: skippedSubmodule}, nil
		case !info.Mode().IsRegular():
			return inventory{skipped: skippedSpecial}, nil
		}
	}
	f, size, err := openFile(path)
	if err != nil {
		return inventory{}, bare(err)
	}
	defer f.Close()
	return w.read(file.path, f, size)
}

// bare drops the path from a system error, as our message has it already.
func bare(err error) error {
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		return system.Err
	}
	return err
}

// relative turns a path that the user gave into one from the root.
func (r *Redactor) relative(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(r.absolute(path))
	if err != nil {
		return "", errs.Errorf("cannot read %s: %w", path, bare(err)).WithHint("check the path")
	}
	root, err := filepath.EvalSymlinks(r.root)
	if err != nil {
		return "", err
	}
	rel, err := filepath.Rel(root, resolved)
	return filepath.ToSlash(rel), err
}

// relativeByName is relative for a path that may not exist.
func (r *Redactor) relativeByName(path string) (string, error) {
	parent := filepath.Dir(path)
	if parent == path {
		return r.relative(path)
	}
	dir, err := r.relative(parent)
	if err != nil {
		dir, err = r.relativeByName(parent)
	}
	return filepath.ToSlash(filepath.Join(dir, filepath.Base(path))), err
}

func (r *Redactor) listFiles(ctx context.Context, paths []string, send func(diskFile)) error {
	targets := []string{"."}
	if len(paths) > 0 {
		targets = make([]string, len(paths))
	}
	for i, path := range paths {
		var err error
		if targets[i], err = r.relative(path); err != nil {
			return err
		}
	}
	if seen, all := map[string]bool{}, send; len(targets) > 1 {
		send = func(file diskFile) {
			if !seen[file.path] {
				seen[file.path] = true
				all(file)
			}
		}
	}
	for _, target := range targets {
		info, err := os.Stat(filepath.Join(r.root, target))
		if err != nil || !info.IsDir() {
			send(diskFile{path: target, err: err})
			continue
		}
		var known []string
		if r.repo != nil && filepath.IsLocal(target) {
			if err := r.repo.RequireWorktree(); err != nil {
				return err
			}
			if known, err = r.repo.WorkingFiles(ctx, target); err != nil {
				return err
			}
		}
		// A folder that git says nothing about is ignored, or a repository of its own.
		if len(known) == 0 && (r.repo == nil || target != ".") || len(known) == 1 && strings.TrimSuffix(known[0], "/") == target {
			r.walk(ctx, target, send)
			continue
		}
		for _, path := range known {
			send(diskFile{path: path, listed: true})
		}
	}
	return nil
}

func (r *Redactor) walk(ctx context.Context, dir string, send func(diskFile)) {
	entries, err := os.ReadDir(filepath.Join(r.root, dir))
	if err != nil {
		send(diskFile{path: dir, err: bare(err)})
	}
	for _, entry := range entries {
		switch path := strings.TrimPrefix(dir+"/"+entry.Name(), "./"); {
		case entry.Name() == ".git" || ctx.Err() != nil:
		case entry.IsDir():
			r.walk(ctx, path, send)
		default:
			send(diskFile{path: path, regular: entry.Type().IsRegular()})
		}
	}
}

func openFile(path string) (*os.File, int64, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, 0, err
	}
	info, err := f.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, f.Close())
	}
	return f, info.Size(), nil
}
