package redact

import (
	"context"
	"maps"
	"slices"
	"strings"

	"devtool/internal/git"
)

// pushTarget works out which commits the remote of a push has. Only the
// remote's own word counts: a remote-tracking branch may be stale, or describe
// another URL, so it merely shows when asking is worth the time.
type pushTarget struct {
	repo     *git.Repo
	push     Push
	send     []git.ID
	remotes  []string
	tracking []git.TrackingBranch

	has     []git.ID          // commits of this clone that the remote is known to have
	asked   bool              // the remote was asked for its refs, with or without success
	missing map[string]git.ID // its branches whose tips this clone lacks, by full name
}

func newPushTarget(ctx context.Context, repo *git.Repo, push Push, send []git.ID) (t *pushTarget, err error) {
	t = &pushTarget{repo: repo, push: push, send: send}
	if t.remotes, err = repo.Remotes(ctx); err != nil {
		return nil, err
	}
	if t.tracking, err = repo.TrackingBranches(ctx, t.remotes); err != nil {
		return nil, err
	}
	if t.push.URL == "" {
		if t.push.URL, err = t.onlyURL(ctx); err != nil {
			return nil, err
		}
	}
	t.has, err = repo.PresentCommits(ctx, push.Has)
	return t, err
}

// onlyURL serves a caller that passes on no URL. It gives "" for a remote with
// several, since the push may be going to any of them.
func (t *pushTarget) onlyURL(ctx context.Context) (string, error) {
	if !slices.Contains(t.remotes, t.push.Remote) {
		return t.push.Remote, nil
	}
	urls, err := t.repo.PushURLs(ctx, t.push.Remote)
	if err != nil || len(urls) != 1 {
		return "", err
	}
	return urls[0], nil
}

// outgoing selects the commits that the remote is not known to have.
func (t *pushTarget) outgoing() git.Selection {
	var selection git.Selection
	for _, id := range t.send {
		selection.Revisions = append(selection.Revisions, string(id))
	}
	for _, id := range t.has {
		selection.Revisions = append(selection.Revisions, "^"+string(id))
	}
	return selection
}

// outgoingOn gives the outgoing commits that one of branches holds.
func (t *pushTarget) outgoingOn(ctx context.Context, branches []git.TrackingBranch) (map[git.ID]bool, error) {
	if len(branches) == 0 {
		return nil, nil
	}
	selection := t.outgoing()
	all, err := t.repo.CommitIDs(ctx, selection)
	if err != nil {
		return nil, err
	}
	for _, branch := range branches {
		selection.Revisions = append(selection.Revisions, "^"+string(branch.Tip))
	}
	untracked, err := t.repo.CommitIDs(ctx, selection)
	held := map[git.ID]bool{}
	for _, id := range all {
		held[id] = true
	}
	for _, id := range untracked {
		delete(held, id)
	}
	return held, err
}

// mayHaveMore reports whether a tracking branch holds an outgoing commit.
func (t *pushTarget) mayHaveMore(ctx context.Context) (bool, error) {
	held, err := t.outgoingOn(ctx, t.tracking)
	return len(held) > 0, err
}

// verifyTrackingBranches asks the remote about the commits that tracking
// branches say are published, if the push has any.
func (t *pushTarget) verifyTrackingBranches(ctx context.Context) error {
	inDoubt, err := t.mayHaveMore(ctx)
	if err != nil || !inDoubt {
		return err
	}
	if err := t.listRefs(ctx); err != nil || len(t.missing) == 0 {
		return err
	}
	if inDoubt, err = t.mayHaveMore(ctx); err != nil || !inDoubt {
		return err
	}
	// A teammate has moved the branches on. Those that this clone does not
	// follow can wait: in a single-branch clone they may be huge.
	var followed []string
	for _, branch := range t.tracking {
		ref := "refs/heads/" + branch.Branch
		if _, ok := t.missing[ref]; ok {
			followed = append(followed, ref)
		}
	}
	return t.fetchTips(ctx, slices.Compact(slices.Sorted(slices.Values(followed))))
}

// learnEverything makes every effort that is left, and reports whether it
// found more commits at the remote. It makes none where the remote has tracking
// branches and they hold nothing that is outgoing.
func (t *pushTarget) learnEverything(ctx context.Context) (learned bool, err error) {
	inDoubt, err := t.mayHaveMore(ctx)
	if err != nil {
		return false, err
	}
	isTracked := slices.ContainsFunc(t.tracking, func(branch git.TrackingBranch) bool { return branch.Remote == t.push.Remote })
	if isTracked && !inDoubt {
		return false, nil
	}
	before, err := t.repo.CommitIDs(ctx, t.outgoing())
	if err != nil {
		return false, err
	}
	if err := t.listRefs(ctx); err != nil {
		return false, err
	}
	if err := t.fetchTips(ctx, slices.Sorted(maps.Keys(t.missing))); err != nil {
		return false, err
	}
	after, err := t.repo.CommitIDs(ctx, t.outgoing())
	return len(after) < len(before), err
}

// listRefs asks the remote, once, for its branches and tags.
func (t *pushTarget) listRefs(ctx context.Context) error {
	if t.asked {
		return nil
	}
	t.asked = true
	var refs map[string]git.ID
	t.contact(ctx, func(remote git.Endpoint) (err error) {
		refs, err = remote.Refs(ctx)
		return err
	})
	present, err := t.repo.PresentCommits(ctx, slices.Collect(maps.Values(refs)))
	if err != nil {
		return err
	}
	t.has = append(t.has, present...)
	slices.Sort(present)
	t.missing = map[string]git.ID{}
	for ref, tip := range refs {
		_, isPresent := slices.BinarySearch(present, tip)
		if !isPresent && strings.HasPrefix(ref, "refs/heads/") {
			t.missing[ref] = tip
		}
	}
	return nil
}

// fetchTips gets the commits of some missing branches, to see what lies below them.
func (t *pushTarget) fetchTips(ctx context.Context, refs []string) error {
	if len(refs) == 0 {
		return nil
	}
	var tips []git.ID
	for _, ref := range refs {
		tips = append(tips, t.missing[ref])
		delete(t.missing, ref)
	}
	t.contact(ctx, func(remote git.Endpoint) error { return remote.FetchObjects(ctx, refs) })
	present, err := t.repo.PresentCommits(ctx, tips)
	t.has = append(t.has, present...)
	return err
}

// contact makes one call to the remote. A failure only means that more is
// checked. Its text is dropped, as git may quote the URL's credentials in it.
func (t *pushTarget) contact(ctx context.Context, call func(git.Endpoint) error) {
	done := func(bool) {}
	if t.push.Contacting != nil {
		done = t.push.Contacting()
	}
	remote, err := t.repo.Network(t.push.Prompts).Endpoint(ctx, t.push.Remote, t.push.URL)
	if err == nil {
		err = call(remote)
	}
	done(err == nil)
}
