package git

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// WriteBlob stores content exactly as given, with no filter or line-end conversion.
func (r *Repo) WriteBlob(ctx context.Context, content io.Reader) (ID, error) {
	return r.feed(ctx, content, "hash-object", "-w", "--no-filters", "--stdin")
}

// feed runs a call that reads its input and prints one id.
func (r *Repo) feed(ctx context.Context, input io.Reader, args ...string) (ID, error) {
	cmd := r.command(args...)
	cmd.Stdin = input
	out, err := cmd.Output(ctx)
	return ID(strings.TrimSpace(string(out))), err
}

// WithIndex is the same repository with another index file.
func (r *Repo) WithIndex(path string) *Repo {
	other := *r
	other.env = append(slices.Clone(r.env), "GIT_INDEX_FILE="+path)
	return &other
}

// IndexBehindPartialCommit returns, inside a hook of `git commit PATH`, the
// index that will become the real one. The commit is made from a temporary
// index, so a change to that alone would leave the old content staged.
func (r *Repo) IndexBehindPartialCommit() (*Repo, bool) {
	locked := filepath.Join(r.GitDir, "index.lock")
	if !strings.HasPrefix(filepath.Base(os.Getenv("GIT_INDEX_FILE")), "next-index-") || !exists(locked) {
		return nil, false
	}
	return r.WithIndex(locked), true
}

// ReplaceStaged makes each change whose old side the index holds, and keeps the
// entry's flags. A Missing new side removes it. It returns how many it made.
func (r *Repo) ReplaceStaged(ctx context.Context, changes []Change) (int, error) {
	if len(changes) == 0 {
		return 0, nil
	}
	replacements := map[Entry]ID{}
	paths := make([]string, len(changes))
	for i, change := range changes {
		replacements[Entry{Path: change.Old.Path, ID: change.Old.ID}] = change.New.ID
		paths[i] = change.Old.Path
	}
	staged, err := r.Index(ctx, paths...)
	if err != nil {
		return 0, err
	}
	var plain []Entry
	made := 0
	for _, entry := range staged {
		replacement, ok := replacements[Entry{Path: entry.Path, ID: entry.ID}]
		if !ok {
			continue
		}
		made++
		entry.ID = replacement
		if !entry.flagged() || entry.ID.Missing() {
			plain = append(plain, entry.Entry)
			continue
		}
		if err := r.setFlaggedEntry(ctx, entry); err != nil {
			return 0, err
		}
	}
	return made, r.setEntries(ctx, plain, len(changes[0].Old.ID))
}

// setFlaggedEntry writes an entry and its flag in one call: a kill between two would show a sparse file as deleted.
func (r *Repo) setFlaggedEntry(ctx context.Context, entry IndexEntry) error {
	flag := "--assume-unchanged"
	if entry.SkipWorktree {
		flag = "--skip-worktree"
	}
	_, err := r.output(ctx, "-c", "index.sparse=false", "update-index",
		"--cacheinfo", string(entry.Mode), string(entry.ID), entry.Path, flag, "--", entry.Path)
	return err
}

// setEntries writes entries to the index in one step. idSize is the length of an id.
func (r *Repo) setEntries(ctx context.Context, entries []Entry, idSize int) error {
	if len(entries) == 0 {
		return nil
	}
	var input strings.Builder
	for _, entry := range entries {
		if entry.ID.Missing() {
			entry.Mode = "0" // removes it
			entry.ID = ID(strings.Repeat("0", idSize))
		}
		fmt.Fprintf(&input, "%s %s\t%s\x00", entry.Mode, entry.ID, entry.Path)
	}
	_, err := r.feed(ctx, strings.NewReader(input.String()), "update-index", "-z", "--index-info")
	return err
}

// AddUnlessIgnored stages working files, and returns those that it staged.
func (r *Repo) AddUnlessIgnored(ctx context.Context, paths []string) ([]string, error) {
	paths = slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return !exists(filepath.Join(r.Root, path)) })
	paths, err := r.NotIgnored(ctx, paths)
	if err != nil || len(paths) == 0 {
		return nil, err
	}
	return paths, r.literal(append([]string{"add", "--"}, paths...)...).Run(ctx)
}
