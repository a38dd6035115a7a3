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
func (c *pendingCommit) fromPublished(ctx context.Context) (_ [][]git.Change, err error) {
	if c.asked {
		return c.published, nil
	}
	c.asked = true
	parents := slices.Concat(c.options.Merging, c.repo.Merging())
	if c.options.Amend {
		parents, err = c.repo.Parents(ctx, "HEAD")
	} else if len(parents) > 0 {
		var head git.ID
		if head, err = c.repo.Lookup(ctx, "HEAD"); head != "" {
			parents = append(parents, head)
		}
	}
	if c.isMerge = len(parents) > 1; !c.isMerge || err != nil {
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
	committed := map[git.Entry]bool{}
	for _, change := range c.changes {
		committed[change.Old] = true
	}
	var unchanged []string
	for _, replacement := range replacements {
		if committed[replacement.New] {
			unchanged = append(unchanged, replacement.New.Path)
		}
	}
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
	return len(replacements) == len(c.changes) && len(c.options.Merging) == 0 && !c.isMerge &&
		!slices.ContainsFunc(c.changes, func(change git.Change) bool {
			return !slices.ContainsFunc(replacements, func(r git.Change) bool { return r.New == change.Old })
		})
}

func byPath(a, b git.Entry) int { return strings.Compare(a.Path, b.Path) }
