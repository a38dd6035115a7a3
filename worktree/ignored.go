package worktree

import (
	"bytes"
	"context"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"devtool/internal/git"
	"devtool/worktree/internal/setup"
)

// sieve tells a checkout's ignored files that are the user's own from those
// that can be had again: a tool's, set-up's, and copies.
type sieve struct {
	root     string
	original string           // the checkout that files were copied from, or ""
	made     map[string]int64 // as in the record
	tracked  func() ([]git.IndexEntry, error)
}

func newSieve(ctx context.Context, tree *git.Repo, original string, made map[string]int64) sieve {
	return sieve{tree.Root, original, made, sync.OnceValues(func() ([]git.IndexEntry, error) { return tree.Index(ctx) })}
}

// own lists the user's files at or below top, a path that git ignores.
func (s sieve) own(top string) (own []string, err error) {
	start := filepath.Join(s.root, top)
	output := setup.IsOutput(start)
	err = filepath.WalkDir(start, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		name, _ := filepath.Rel(s.root, path) // it lies below
		switch {
		case entry.IsDir() && setup.IsDependencies(path):
			return fs.SkipDir
		case entry.IsDir() && entry.Name() == ".git":
			if !s.isMade(top, path) {
				own = append(own, filepath.ToSlash(name)+"/")
			}
			return fs.SkipDir
		case !entry.Type().IsRegular() || setup.IsLitter(path) || output && !setup.IsDocument(start, path):
		case s.isMade(top, path) || s.original != "" && isCopy(path, filepath.Join(s.original, name)):
		case output && s.copiesTracked(path):
		default:
			own = append(own, filepath.ToSlash(name))
		}
		return nil
	})
	return own, err
}

func (s sieve) isMade(top, path string) bool {
	when, ok := s.made[top]
	if !ok {
		return false
	}
	latest, err := lastChange(path)
	return err == nil && latest <= when
}

// copiesTracked recognises a read-me or an asset that a build has copied.
func (s sieve) copiesTracked(path string) bool {
	entries, _ := s.tracked() // without them the file counts as the user's
	return slices.ContainsFunc(entries, func(e git.IndexEntry) bool {
		return filepath.Base(e.Path) == filepath.Base(path) && isCopy(path, filepath.Join(s.root, e.Path))
	})
}

// watchIgnored is called before a step of set-up, and note after it, to record
// the ignored paths that it wrote. One that held a file of the user's stays theirs.
func (p *Project) watchIgnored(ctx context.Context, tree *git.Repo, r *record) (note func(), err error) {
	status, err := tree.FullStatus(ctx)
	if err != nil {
		return nil, err
	}
	s, before := newSieve(ctx, tree, p.originalOf(tree.Root), r.Made), map[string]int64{}
	for _, top := range setup.Fold(tree.Root, status.Ignored) {
		before[top] = math.MaxInt64
		if own, err := s.own(top); err != nil || own != nil {
			continue
		}
		if when, err := lastChange(filepath.Join(tree.Root, top)); err == nil {
			before[top] = when
		}
	}
	return func() {
		status, _ := tree.FullStatus(context.WithoutCancel(ctx)) // what is not noted counts as the user's
		for _, top := range setup.Fold(tree.Root, status.Ignored) {
			if when, err := lastChange(filepath.Join(tree.Root, top)); err == nil && when > before[top] {
				if r.Made == nil {
					r.Made = map[string]int64{}
				}
				r.Made[top] = when
			}
		}
	}, nil
}

// originalOf is the checkout whose ignored files the worktree at path has copies of, or "".
func (p *Project) originalOf(path string) string {
	if source := p.source(); source != nil && source.Root != path {
		return source.Root
	}
	return ""
}

// lastChange is the latest change to a file at or below path, in nanoseconds,
// dependencies and litter aside.
func lastChange(path string) (latest int64, err error) {
	err = filepath.Walk(path, func(path string, info fs.FileInfo, err error) error {
		switch {
		case err != nil:
			return err
		case info.IsDir() && setup.IsDependencies(path):
			return fs.SkipDir
		case !info.IsDir() && !setup.IsLitter(path):
			latest = max(latest, info.ModTime().UnixNano(), arrival(path))
		}
		return nil
	})
	return latest, err
}

// maxCompared bounds memory. A larger file is a copy if its size and time agree, which copying keeps.
const maxCompared = 32 << 20

func isCopy(path, original string) bool {
	info, err := os.Lstat(path)
	other, otherErr := os.Lstat(original) // a link there may lead right back here
	if err != nil || otherErr != nil || !other.Mode().IsRegular() || other.Size() != info.Size() || os.SameFile(info, other) {
		return false
	}
	if info.Size() > maxCompared {
		return other.ModTime().Equal(info.ModTime())
	}
	ours, err := os.ReadFile(path)
	theirs, otherErr := os.ReadFile(original)
	return err == nil && otherErr == nil && bytes.Equal(ours, theirs)
}
