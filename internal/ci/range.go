package ci

import (
	"context"
	"errors"

	"devtool/internal/errs"
	"devtool/internal/git"
)

// ErrNoRange means that the job's event does not say which commits are new.
var ErrNoRange = errors.New("the job does not say which commits are new")

// Range is the commits that Head has and Base lacks.
type Range struct {
	Base, Head git.ID // no Base means all of Head's history
	Name       string // what to call Base
	// Branch is the one that the commits are to be merged into. It is "" when they are where they belong.
	Branch string
	// Policy, if set, is a later commit than Base that others have reviewed too.
	Policy git.ID
}

// Selection picks the range's commits.
func (r Range) Selection() git.Selection {
	if r.Base == "" {
		return git.Selection{Revisions: []string{string(r.Head)}}
	}
	return git.Selection{Revisions: []string{string(r.Head), "^" + string(r.Base)}}
}

// FetchHint says how to get the whole history and every branch, in the service's own words.
func (j Job) FetchHint() string {
	switch j.Service {
	case GitHub:
		return "give actions/checkout `fetch-depth: 0`"
	case GitLab:
		return "set the variable `GIT_DEPTH: 0`, and run `git fetch origin` first"
	case Azure:
		return "give the checkout step `fetchDepth: 0`"
	}
	return "run `git fetch --unshallow`"
}

// RequireWhole refuses commits of which a shallow clone has only a part.
func (j Job) RequireWhole(ctx context.Context, repo *git.Repo, commits git.Selection) error {
	cutOff, err := repo.IsCutOff(ctx, commits)
	if cutOff {
		return errs.Errorf("this shallow clone lacks some of the commits to check").WithHint("%s", j.FetchHint())
	}
	return err
}

// Change is what the job asks to have accepted: a pull request against its target, a branch against
// the default one, a tag against the tag before, and a push to a protected branch against what was there.
func (j Job) Change(ctx context.Context, repo *git.Repo) (Range, error) {
	c, err := j.inClone(ctx, repo)
	if err != nil {
		return Range{}, err
	}
	return c.whole(c.change())
}

// Added is Change, but for a push it is no more than what that push brought, where that is known.
func (j Job) Added(ctx context.Context, repo *git.Repo) (Range, error) {
	c, err := j.inClone(ctx, repo)
	if err != nil {
		return Range{}, err
	}
	if c.before != "" && j.Tag == "" {
		return c.whole(c.sincePush())
	}
	return c.whole(c.change())
}
