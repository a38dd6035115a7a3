package git

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"time"

	"devtool/internal/run"
)

// IndexFile is the index that our calls use.
func (r *Repo) IndexFile() string {
	own := filepath.Join(r.GitDir, "index")
	if r.unset != nil {
		return own
	}
	return cmp.Or(os.Getenv("GIT_INDEX_FILE"), own)
}

const (
	emptyBlobSHA1   = "e69de29bb2d1d6434b8b29ae775ad8c2e48c5391"
	emptyBlobSHA256 = "473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813"
)

// ForgetSizes has git compare these working files by content the next time. It
// takes one whose size has changed for modified, without asking any filter.
func (r *Repo) ForgetSizes(ctx context.Context, paths []string) error {
	if len(paths) == 0 {
		return nil
	}
	staged, err := r.StagedIDs(ctx, paths)
	if err != nil {
		return err
	}
	var same []Change
	for path, id := range staged {
		if id == emptyBlobSHA1 || id == emptyBlobSHA256 {
			continue // it has no size to forget, and may be an intent to add, which a rewrite would stage
		}
		entry := Entry{Path: path, ID: id}
		same = append(same, Change{Old: entry, New: entry})
	}
	_, err = r.ReplaceStaged(ctx, same)
	return err
}

// StagedIDs gives the blob of each of paths that the index has as a merged file.
func (r *Repo) StagedIDs(ctx context.Context, paths []string) (map[string]ID, error) {
	ids, wanted := map[string]ID{}, map[string]bool{}
	if len(paths) == 0 {
		return ids, nil
	}
	for _, path := range paths {
		wanted[path] = true
	}
	entries, err := r.Index(ctx, paths...)
	for _, entry := range entries {
		if wanted[entry.Path] && entry.Mode.Regular() {
			ids[entry.Path] = entry.ID
		}
	}
	return ids, err
}

// Refresh notes which working files are unchanged. Some commands, such as
// `git merge --abort`, refuse rather than find that out.
func (r *Repo) Refresh(ctx context.Context) error {
	err := r.command("update-index", "-q", "--unmerged", "--ignore-missing", "--refresh").Run(ctx)
	if run.Exited(err, 1) { // some have changed
		return nil
	}
	return err
}

// Recheck is for working files that were rewritten but may clean as before.
func (r *Repo) Recheck(ctx context.Context, paths []string) error {
	if err := r.ForgetSizes(ctx, paths); err != nil || len(paths) == 0 {
		return err
	}
	return r.Refresh(ctx)
}

// EditIndexBehindCommit lets a hook of `git commit -a` or `git commit PATH` change
// the index that stays if the commit is stopped. That commit holds the lock, so
// nobody else can write while a copy is changed and moved in. In any other
// commit there is one index only, and it does nothing.
func (r *Repo) EditIndexBehindCommit(edit func(*Repo) error) error {
	index := filepath.Join(r.GitDir, "index")
	_, partial := r.IndexBehindPartialCommit()
	if !partial && filepath.Base(r.IndexFile()) != "index.lock" {
		return nil
	}
	scratch := index + ".devtool"
	_ = os.Remove(scratch + ".lock") // a killed run's
	if err := copyWithTime(index, scratch); err != nil {
		return err
	}
	if err := edit(r.WithIndex(scratch)); err != nil {
		return errors.Join(err, os.Remove(scratch))
	}
	return os.Rename(scratch, index)
}

// copyWithTime keeps an index's time, by which git knows the entries it cannot trust.
func copyWithTime(from, to string) error {
	info, err := os.Stat(from)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	if err := os.WriteFile(to, data, info.Mode().Perm()); err != nil {
		return err
	}
	return os.Chtimes(to, time.Time{}, info.ModTime())
}
