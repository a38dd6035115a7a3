package release

import (
	"context"
	"slices"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/words"
	"devtool/release/internal/version"
)

// start is where the range begins. It is the zero value for a first release.
type start struct {
	name    string
	commit  git.ID
	version version.Version // when it is a release's tag
}

// String words the range for a summary.
func (s start) String() string {
	if s.commit == "" {
		return "in all history (no earlier release tag)"
	}
	return "since " + s.name
}

func (s *checkState) findReachableTags(ctx context.Context) ([]versionTag, error) {
	if len(s.tags) == 0 {
		return nil, nil
	}
	tags, err := s.repo.TagsBehind(ctx, s.commit)
	names := map[string]bool{}
	for _, tag := range tags {
		names[tag.Name] = true
	}
	return slices.DeleteFunc(slices.Clone(s.tags), func(t versionTag) bool { return !names[t.Name] }), err
}

// findStart takes the last final release that the commit descends from. A
// pre-release is passed over, or its changes would never be checked for the final one.
func (s *checkState) findStart(ctx context.Context) (start, error) {
	if s.options.Since != "" {
		return s.startAt(ctx, s.options.Since)
	}
	earlier := func(t versionTag) bool {
		return !t.version.Prerelease() && (t.version.Compare(s.version) < 0 || !s.version.Known())
	}
	reachable, err := s.reachableTags()
	if err != nil {
		return start{}, err
	}
	if i := slices.IndexFunc(reachable, earlier); i >= 0 {
		return start{reachable[i].Name, reachable[i].Commit, reachable[i].version}, nil
	}
	if s.shallow {
		return start{}, errs.Errorf("this shallow clone does not reach the previous release").WithHint(fetchHint)
	}
	if i := slices.IndexFunc(s.tags, earlier); i >= 0 {
		const message = "no earlier release tag is reachable from %s (%s is not an ancestor), so the range is unknown"
		return start{}, errs.Errorf(message, s.ref, s.tags[i].Name).WithHint("say where it starts with --since REV")
	}
	return start{}, nil
}

// startAt takes the revision that the user gave.
func (s *checkState) startAt(ctx context.Context, name string) (start, error) {
	from := start{name: name}
	from.version, _ = s.parseTag(name) // it need not be a release's tag
	commit, err := s.repo.ResolveCommit(ctx, name)
	if err != nil && s.shallow {
		return from, errs.Errorf("%w, in a shallow clone", err).WithHint(fetchHint)
	}
	from.commit = commit
	if err != nil || commit == s.commit {
		return from, err
	}
	if later, _ := s.repo.IsAncestor(ctx, s.commit, commit); later { // a broken history shows in the log
		return from, errs.Errorf("--since %s comes after %s", name, s.ref).WithHint("name the previous release")
	}
	return from, nil
}

// history is the range: the commits that this release adds, parents first.
type history struct {
	start   start
	commits []git.Commit
	index   map[git.ID]int
	// broughtBy gives, for each commit, the first-parent commit that brought it:
	// itself, or the merge of its branch.
	broughtBy map[git.ID]git.ID
}

func (s *checkState) readHistory(ctx context.Context) (*history, error) {
	from, err := s.start()
	if err != nil {
		return nil, err
	}
	commits, err := s.repo.Log(ctx, from.commit, s.commit)
	if err != nil {
		return nil, err
	}
	if s.shallow && slices.ContainsFunc(commits, func(c git.Commit) bool { return len(c.Parents) == 0 }) {
		return nil, errs.Errorf("this shallow clone lacks some of the commits %s", from).WithHint(fetchHint)
	}
	return newHistory(from, commits), nil
}

func newHistory(from start, commits []git.Commit) *history {
	h := &history{
		start:     from,
		commits:   commits,
		index:     make(map[git.ID]int, len(commits)),
		broughtBy: make(map[git.ID]git.ID, len(commits)),
	}
	for i, c := range commits {
		h.index[c.ID] = i
	}
	for _, tip := range slices.Backward(h.mainline()) {
		h.markBroughtBy(tip)
	}
	return h
}

// mainline follows first parents from the release's commit, for as long as they are in the range.
func (h *history) mainline() (ids []git.ID) {
	if len(h.commits) == 0 {
		return nil
	}
	commit := h.commits[len(h.commits)-1]
	for {
		ids = append(ids, commit.ID)
		if len(commit.Parents) == 0 {
			return ids
		}
		parent, inRange := h.index[commit.Parents[0]]
		if !inRange {
			return ids
		}
		commit = h.commits[parent]
	}
}

// markBroughtBy gives tip those of its ancestors that no earlier commit brought.
func (h *history) markBroughtBy(tip git.ID) {
	for queue := []git.ID{tip}; len(queue) > 0; queue = queue[1:] {
		id := queue[0]
		if i, inRange := h.index[id]; inRange && h.broughtBy[id] == "" {
			h.broughtBy[id] = tip
			queue = append(queue, h.commits[i].Parents...)
		}
	}
}

func isMerge(c git.Commit) bool { return len(c.Parents) > 1 }

// String words the range for a summary.
func (h *history) String() string {
	return words.Count(len(h.commits), "commit") + " " + h.start.String()
}
