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

// ignoredFiles tells a checkout's ignored files that are the user's own from those
// that can be had again: a tool's, set-up's, and copies.
type ignoredFiles struct {
	root     string
	original string           // the checkout that files were copied from, or ""
	made     map[string]int64 // as in the record
	tracked  func() ([]git.IndexEntry, error)
}

func newIgnoredFiles(ctx context.Context, tree *git.Repo, original string, made map[string]int64) ignoredFiles {
	return ignoredFiles{tree.Root, original, made, sync.OnceValues(func() ([]git.IndexEntry, error) { return tree.Index(ctx) })}
}

// usersOwn lists the user's files at or below top, a path that git ignores.
func (s ignoredFiles) usersOwn(top string) (own []string, err error) {
	start := filepath.Join(s.root, top)
	var outputDir string
	if setup.IsOutput(start) {
		outputDir = start
	}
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
		case entry.Type().IsRegular() && !s.isReplaceable(top, outputDir, name):
			own = append(own, filepath.ToSlash(name))
		}
		return nil
	})
	return own, err
}

// isReplaceable reports whether the file at name, below the ignored path top, can
// be had again. outputDir is top's full path if builds write there, and else "".
func (s ignoredFiles) isReplaceable(top, outputDir, name string) bool {
	path := filepath.Join(s.root, name)
	switch {
	case setup.IsJunk(path):
		return true
	case outputDir != "" && !setup.IsDocument(outputDir, path):
		return true
	case s.isMade(top, path):
		return true
	case s.original != "" && isCopy(path, filepath.Join(s.original, name)):
		return true
	}
	return outputDir != "" && s.copiesTracked(path)
}

// isMade reports whether set-up wrote path, and nothing has changed it since.
func (s ignoredFiles) isMade(top, path string) bool {
	when, ok := s.made[top]
	if !ok {
		return false
	}
	latest, err := lastChange(path)
	return err == nil && latest <= when
}

// copiesTracked recognises a read-me or an asset that a build has copied.
func (s ignoredFiles) copiesTracked(path string) bool {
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
	s := newIgnoredFiles(ctx, tree, p.originalOf(tree.Root), r.Made)
	before := map[string]int64{}
	for _, top := range setup.CollapseToolFolders(tree.Root, status.Ignored) {
		before[top] = math.MaxInt64 // so that it never counts as written by the step
		if own, err := s.usersOwn(top); err != nil || own != nil {
			continue
		}
		if when, err := lastChange(filepath.Join(tree.Root, top)); err == nil {
			before[top] = when
		}
	}
	return func() {
		status, _ := tree.FullStatus(context.WithoutCancel(ctx)) // what is not noted counts as the user's
		for _, top := range setup.CollapseToolFolders(tree.Root, status.Ignored) {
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
	if source := p.originalCheckout(); source != nil && source.Root != path {
		return source.Root
	}
	return ""
}

// lastChange is the latest change to a file at or below path, in nanoseconds,
// dependencies and junk aside.
func lastChange(path string) (latest int64, err error) {
	err = filepath.Walk(path, func(path string, info fs.FileInfo, err error) error {
		switch {
		case err != nil:
			return err
		case info.IsDir() && setup.IsDependencies(path):
			return fs.SkipDir
		case !info.IsDir() && !setup.IsJunk(path):
			latest = max(latest, info.ModTime().UnixNano(), changeTime(path))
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
	if err != nil || otherErr != nil {
		return false
	}
	if !other.Mode().IsRegular() || other.Size() != info.Size() || os.SameFile(info, other) {
		return false
	}
	if info.Size() > maxCompared {
		return other.ModTime().Equal(info.ModTime())
	}
	ours, err := os.ReadFile(path)
	theirs, otherErr := os.ReadFile(original)
	return err == nil && otherErr == nil && bytes.Equal(ours, theirs)
}
