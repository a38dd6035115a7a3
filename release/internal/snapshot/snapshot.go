// Package snapshot reads the files of one commit, so that no gate judges the
// working tree by mistake.
package snapshot

import (
	"context"
	"errors"
	"path"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/textfile"
)

// Files is a set of text files under slash-separated paths.
type Files interface {
	Paths() []string // sorted
	Has(path string) bool
	Read(path string) ([]byte, error)
}

// Limits on what is read. Lock files are the largest.
const (
	maxSize  = 128 << 20
	maxLinks = 8
)

// Commit is the Files of a commit. It is safe for concurrent use.
type Commit struct {
	Entries []git.Entry // sorted by path
	objects *git.Objects
}

// Of lists a commit's files, which can be read until objects is closed.
func Of(ctx context.Context, repo *git.Repo, objects *git.Objects, id git.ID) (*Commit, error) {
	entries, err := repo.Tree(ctx, id)
	slices.SortFunc(entries, func(a, b git.Entry) int { return strings.Compare(a.Path, b.Path) })
	return &Commit{entries, objects}, err
}

func (c *Commit) find(name string) (git.Entry, bool) {
	i, ok := slices.BinarySearchFunc(c.Entries, name, func(e git.Entry, name string) int { return strings.Compare(e.Path, name) })
	if !ok || c.Entries[i].Mode == git.ModeSubmodule {
		return git.Entry{}, false
	}
	return c.Entries[i], true
}

// Paths implements Files.
func (c *Commit) Paths() []string {
	paths := make([]string, len(c.Entries))
	for i, entry := range c.Entries {
		paths[i] = entry.Path
	}
	return paths
}

// Has implements Files.
func (c *Commit) Has(name string) bool {
	_, ok := c.find(name)
	return ok
}

// Read decodes a file as textfile does, following symlinks within the commit.
func (c *Commit) Read(name string) ([]byte, error) {
	for target, links := name, 0; links < maxLinks; links++ {
		entry, ok := c.find(target)
		if !ok {
			break
		}
		data, err := c.objects.ReadAtMost(entry.ID, maxSize)
		if errors.Is(err, git.ErrTooLarge) {
			return nil, errs.Errorf("%s is larger than the limit of %d MiB", name, maxSize>>20)
		}
		if err != nil || entry.Mode.Regular() {
			data, _ = textfile.Decode(data)
			return data, err
		}
		target = path.Join(path.Dir(target), string(data))
	}
	return nil, errs.Errorf("%s does not lead to a file in the commit", name)
}
