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
	"devtool/internal/store"
)

// diskFile is a file to scan, or a folder that could not be listed.
type diskFile struct {
	path    string // slash-separated, from the root
	regular bool   // known to be a regular file
	listed  bool   // named by git, so it may be gone from disk
	err     error
}

// collector is given each file's inventory, on the goroutine that read it.
type collector func(*worker, diskFile, inventory) error

// oneAtATime spares a collector a lock of its own.
func oneAtATime(collect collector) collector {
	var mu sync.Mutex
	return func(w *worker, file diskFile, found inventory) error {
		mu.Lock()
		defer mu.Unlock()
		return collect(w, file, found)
	}
}

// scanFiles reads files on all cores.
func (r *Redactor) scanFiles(ctx context.Context, paths []string, collect collector) (result Result, err error) {
	var mu sync.Mutex
	feed := func(send func(diskFile)) error { return r.listFiles(ctx, paths, send) }
	err = inParallel(ctx, r, bulkSize, feed, func(w *worker, file diskFile) {
		found, err := w.readFile(file)
		err = cmp.Or(err, collect(w, file, found))
		mu.Lock()
		defer mu.Unlock()
		result.count(file.path, found, err)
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
			return inventory{}, withoutPath(err)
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
		return inventory{}, withoutPath(err)
	}
	defer f.Close()
	return w.read(file.path, f, size)
}

// withoutPath drops the path from a system error, as our message has it already.
func withoutPath(err error) error {
	if system, ok := errors.AsType[*fs.PathError](err); ok {
		return system.Err
	}
	return err
}

// relative turns a path that the user gave into one from the root.
func (r *Redactor) relative(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(r.absolute(path))
	if err != nil {
		return "", errs.Errorf("cannot read %s: %w", path, withoutPath(err)).WithHint("check the path")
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
	if len(paths) == 0 {
		return r.listTarget(ctx, ".", send)
	}
	targets := make([]string, len(paths))
	for i, path := range paths {
		var err error
		if targets[i], err = r.relative(path); err != nil {
			return err
		}
	}
	if len(targets) > 1 {
		send = sendingOnce(send)
	}
	for _, target := range targets {
		if err := r.listTarget(ctx, target, send); err != nil {
			return err
		}
	}
	return nil
}

// sendingOnce serves targets that overlap.
func sendingOnce(send func(diskFile)) func(diskFile) {
	seen := map[string]bool{}
	return func(file diskFile) {
		if !seen[file.path] {
			seen[file.path] = true
			send(file)
		}
	}
}

func (r *Redactor) listTarget(ctx context.Context, target string, send func(diskFile)) error {
	info, statErr := os.Stat(filepath.Join(r.root, target))
	if statErr != nil || !info.IsDir() {
		send(diskFile{path: target, err: statErr})
		return nil //nolint:nilerr // it is counted with that file
	}
	if r.repo == nil || !filepath.IsLocal(target) {
		r.walk(ctx, target, send)
		return nil
	}
	if err := r.repo.RequireWorktree(); err != nil {
		return err
	}
	listed, err := r.repo.WorkingFiles(ctx, target)
	if err != nil {
		return err
	}
	isIgnored := len(listed) == 0 && target != "."
	isOwnRepository := len(listed) == 1 && strings.TrimSuffix(listed[0], "/") == target
	if isIgnored || isOwnRepository {
		r.walk(ctx, target, send)
		return nil
	}
	for _, path := range listed {
		send(diskFile{path: path, listed: true})
	}
	return nil
}

func (r *Redactor) walk(ctx context.Context, dir string, send func(diskFile)) {
	entries, err := os.ReadDir(filepath.Join(r.root, dir))
	if err != nil {
		send(diskFile{path: dir, err: withoutPath(err)})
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
	f, err := store.OpenRegular(path)
	if err != nil {
		return nil, 0, err
	}
	info, err := f.Stat()
	if err != nil {
		return nil, 0, errors.Join(err, f.Close())
	}
	return f, info.Size(), nil
}
