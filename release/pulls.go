package release

import (
	"context"
	"maps"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/internal/github"
	"devtool/release/internal/tracker"
)

// pulls is the pull requests of the range, by number.
type pulls struct {
	history *history
	merged  []pull
	direct  int // commits that came without one
}

type pull struct {
	github.Merged
	commits []git.Commit // of the range
}

// findPulls asks GitHub about as few commits as will do. Those that a pull
// request's merge brought are its own, unless they look like merges themselves.
func (s *checkState) findPulls(ctx context.Context) (pulls, error) {
	client, err := s.github()
	if err != nil {
		return pulls{}, err
	}
	h, err := s.history()
	if err != nil {
		return pulls{}, err
	}
	found := map[git.ID][]github.Merged{}
	mayEndAPull := func(c git.Commit) bool {
		onMainline := h.broughtBy[c.ID] == c.ID
		squashed := bareSubject(c.Subject) != c.Subject
		return onMainline || squashed || strings.HasPrefix(c.Subject, "Merge pull request")
	}
	stillWithoutPull := func(c git.Commit) bool { return len(found[h.broughtBy[c.ID]]) == 0 }
	for _, wanted := range []func(git.Commit) bool{mayEndAPull, stillWithoutPull} {
		var ids []git.ID
		for _, c := range h.commits {
			if _, asked := found[c.ID]; !asked && wanted(c) {
				ids = append(ids, c.ID)
			}
		}
		more, err := client.MergedPulls(ctx, ids)
		if err != nil {
			return pulls{}, err
		}
		maps.Copy(found, more)
	}
	return gatherPulls(h, found), nil
}

func gatherPulls(h *history, found map[git.ID][]github.Merged) pulls {
	p := pulls{history: h}
	byNumber := map[int]pull{}
	for _, c := range h.commits {
		own := found[c.ID]
		if len(own) == 0 {
			own = found[h.broughtBy[c.ID]]
		}
		// A commit also belongs to pull requests that carried it on to other branches.
		elsewhere := func(m github.Merged) bool { return h.broughtBy[m.MergeCommit] == "" }
		if here := slices.DeleteFunc(slices.Clone(own), elsewhere); len(here) > 0 {
			own = here
		}
		if len(own) == 0 && !isMerge(c) {
			p.direct++
		}
		for _, m := range own {
			byNumber[m.Number] = pull{m, append(byNumber[m.Number].commits, c)}
		}
	}
	for _, number := range slices.Sorted(maps.Keys(byNumber)) {
		p.merged = append(p.merged, byNumber[number])
	}
	return p
}

func isBot(account github.Account, named []string) bool {
	return account.Bot || tracker.HasAny(named, account.Login)
}
