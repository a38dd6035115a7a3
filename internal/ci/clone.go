package ci

import (
	"cmp"
	"context"

	"devtool/internal/errs"
	"devtool/internal/git"
)

// clone is a job, with what it names looked up in the checkout.
type clone struct {
	Job
	ctx  context.Context
	repo *git.Repo

	head, before git.ID
	trunk        string // the default branch; "" when nothing names it
}

func (j Job) inClone(ctx context.Context, repo *git.Repo) (c clone, err error) {
	c = clone{Job: j, ctx: ctx, repo: repo, trunk: j.DefaultBranch}
	if c.head, err = c.commit(cmp.Or(string(j.Head), "HEAD")); err != nil {
		return c, err
	}
	if c.head == "" {
		return c, errs.Errorf("this checkout lacks %s, the commit to check", cmp.Or(j.Head.Short(), "HEAD")).
			WithHint("check out that commit, and %s", j.FetchHint())
	}
	if c.before, err = c.commit(string(j.Before)); err != nil || c.trunk != "" {
		return c, err
	}
	trunk, err := repo.DefaultBranch(ctx)
	c.trunk = trunk.Name
	return c, err
}

// commit is "" for what the clone lacks.
func (c clone) commit(rev string) (git.ID, error) {
	if rev == "" {
		return "", nil
	}
	return c.repo.Lookup(c.ctx, rev+"^{commit}")
}

// tip is where the clone last saw a branch of the server's, or "".
func (c clone) tip(branch string) (git.ID, error) {
	if branch == "" {
		return "", nil
	}
	id, err := c.commit(git.TrackingRef("origin", branch))
	if err != nil || id != "" {
		return id, err
	}
	return c.commit("refs/heads/" + branch)
}

func (c clone) whole(r Range, err error) (Range, error) {
	if err != nil {
		return r, err
	}
	return r, c.RequireWhole(c.ctx, c.repo, r.Selection())
}

func (c clone) change() (Range, error) {
	isTopic := c.Branch != c.trunk && c.trunk != ""
	takesMerges := !isTopic || c.Protected || c.Branch == ""
	switch {
	case c.Event == PullRequest || c.Event == MergeQueue:
		return c.againstTarget()
	case c.Tag != "":
		return c.sinceTag()
	case c.Event == Push && takesMerges && c.before != "":
		return c.sincePush()
	case isTopic:
		return c.againstTrunk()
	case c.BeforeIsTold: // the branch is new, or a force push has dropped what it had
		return Range{Head: c.head}, nil
	}
	return Range{}, ErrNoRange
}

func (c clone) againstTarget() (Range, error) {
	r := Range{Head: c.head, Name: cmp.Or(c.Target, c.TargetCommit.Short()), Branch: c.Target}
	if c.Event == MergeQueue {
		r.Branch = "" // it has been accepted, and may hold other pull requests
	}
	told, err := c.toldBase()
	if err != nil {
		return r, err
	}
	tip, err := c.tip(c.Target)
	if err != nil {
		return r, err
	}
	r.Base, err = c.newerBase(told, tip)
	if err == nil && r.Base == "" {
		err = c.lacks(r.Name)
	}
	return r, err
}

// toldBase is the first parent of the merge that the service made up, else the commit that the event names.
func (c clone) toldBase() (git.ID, error) {
	parents, err := c.repo.Parents(c.ctx, "HEAD")
	if err != nil {
		return "", err
	}
	if len(parents) == 2 && parents[1] == c.head {
		return parents[0], nil
	}
	return c.commit(string(c.TargetCommit))
}

// newerBase prefers the target's tip, which has the newest policy. But a runner that is used again may
// have an old one, and in a job that is run again after the merge, the tip leaves nothing to check.
func (c clone) newerBase(told, tip git.ID) (git.ID, error) {
	if told == "" || tip == "" {
		return cmp.Or(told, tip), nil
	}
	merged, err := c.repo.IsAncestor(c.ctx, c.head, tip)
	if err != nil || merged {
		return told, err
	}
	stale, err := c.repo.IsAncestor(c.ctx, tip, told)
	if err != nil || stale {
		return told, err
	}
	return tip, nil
}

func (c clone) againstTrunk() (Range, error) {
	tip, err := c.tip(c.trunk)
	switch {
	case err != nil:
		return Range{}, err
	case tip == "" && c.Event == Push:
		return Range{}, c.lacks(c.trunk)
	case tip == "":
		return Range{}, ErrNoRange
	}
	// Only a push of a new branch is known to have brought nothing when the default branch has it all.
	contained, err := c.repo.IsAncestor(c.ctx, c.head, tip)
	switch {
	case contained && c.before != "":
		return c.sincePush()
	case contained && c.Event != Push:
		return Range{}, ErrNoRange
	}
	return Range{Base: tip, Head: c.head, Name: c.trunk, Branch: c.trunk}, err
}

// sincePush starts where the old tip and the new one part, which after a force push is not the old tip.
func (c clone) sincePush() (Range, error) {
	base, err := c.repo.MergeBase(c.ctx, c.before, c.head)
	return Range{Base: base, Head: c.head, Name: base.Short()}, err
}

func (c clone) sinceTag() (r Range, err error) {
	r.Head = c.head
	if r.Name, err = c.repo.TagBefore(c.ctx, c.head); err != nil || r.Name == "" {
		return r, err
	}
	if r.Base, err = c.commit("refs/tags/" + r.Name); err != nil {
		return r, err
	}
	// What has been accepted on the default branch since that tag counts.
	tip, err := c.tip(c.trunk)
	if err != nil || tip == "" {
		return r, err
	}
	r.Policy, err = c.repo.MergeBase(c.ctx, tip, c.head)
	return r, err
}

func (c clone) lacks(base string) error {
	return errs.Errorf("this checkout lacks %s, which the change is compared with", base).WithHint("%s", c.FetchHint())
}
