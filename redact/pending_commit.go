package redact

import (
	"context"
	"errors"
	"slices"
	"strings"

	"devtool/internal/git"
)

// pendingCommit is the commit that the index is about to become.
type pendingCommit struct {
	repo    *git.Repo
	options StagedOptions
	changes []git.Change // from base

	asked     bool
	isMerge   bool
	published [][]git.Change
}

// base is the commit's first parent. An amend answers for what it replaces too.
func (c *pendingCommit) base() string {
	if c.options.Amend {
		return "HEAD^"
	}
	return "HEAD"
}

// fromPublished gives, for a merge, how the index differs from each of the
// newest ancestors that a remote has. A merge must not rewrite their content.
func (c *pendingCommit) fromPublished(ctx context.Context) ([][]git.Change, error) {
	if c.asked {
		return c.published, nil
	}
	c.asked = true
	parents, err := c.mergeParents(ctx)
	c.isMerge = len(parents) > 1
	if err != nil || !c.isMerge {
		return nil, err
	}
	published, err := c.repo.PublishedBelow(ctx, parents)
	for _, id := range published {
		changes, err := c.repo.Staged(ctx, string(id))
		if err != nil {
			return nil, err
		}
		c.published = append(c.published, changes)
	}
	return c.published, err
}

// mergeParents gives the parents of a merge, and at most one for any other commit.
func (c *pendingCommit) mergeParents(ctx context.Context) ([]git.ID, error) {
	if c.options.Amend {
		return c.repo.Parents(ctx, "HEAD")
	}
	merging := slices.Concat(c.options.Merging, c.repo.Merging())
	if len(merging) == 0 {
		return nil, nil
	}
	head, err := c.repo.Lookup(ctx, "HEAD")
	if head == "" {
		return merging, err
	}
	return append(merging, head), err
}

func (c *pendingCommit) replace(ctx context.Context, replacements []git.Change) error {
	made, err := c.repo.ReplaceStaged(ctx, replacements)
	if err != nil {
		return err
	}
	if made != len(replacements) {
		return errors.New("the index changed while it was being checked; try again")
	}
	if behind, partial := c.repo.IndexBehindPartialCommit(); partial {
		_, err = behind.ReplaceStaged(ctx, replacements)
	}
	return err
}

// refresh has git see that the redacted files are clean. One whose only change
// was a rotated value is clean even if this commit is stopped.
func (c *pendingCommit) refresh(ctx context.Context, replacements []git.Change) error {
	unchanged := c.undoneBy(replacements)
	if unchanged != nil {
		err := c.repo.EditIndexBehindCommit(func(behind *git.Repo) error {
			if _, err := behind.ReplaceStaged(ctx, replacements); err != nil {
				return err
			}
			return behind.Recheck(ctx, unchanged)
		})
		if err != nil {
			return err
		}
	}
	if behind, partial := c.repo.IndexBehindPartialCommit(); partial {
		return behind.Refresh(ctx)
	}
	return c.repo.Refresh(ctx)
}

// emptiedBy reports whether the replacements undo every change. A merge is
// worth making even so.
func (c *pendingCommit) emptiedBy(replacements []git.Change) bool {
	if len(replacements) != len(c.changes) || len(c.options.Merging) > 0 || c.isMerge {
		return false
	}
	return len(c.undoneBy(replacements)) == len(c.changes)
}

// undoneBy lists the paths that the replacements leave as they were committed.
func (c *pendingCommit) undoneBy(replacements []git.Change) (paths []string) {
	committed := map[git.Entry]bool{}
	for _, change := range c.changes {
		committed[change.Old] = true
	}
	for _, replacement := range replacements {
		if committed[replacement.New] {
			paths = append(paths, replacement.New.Path)
		}
	}
	return paths
}

func byPath(a, b git.Entry) int { return strings.Compare(a.Path, b.Path) }
