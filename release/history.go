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

func (s *survey) findBehind(ctx context.Context) ([]versionTag, error) {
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
func (s *survey) findStart(ctx context.Context) (start, error) {
	if name := s.options.Since; name != "" {
		commit, err := s.repo.ResolveCommit(ctx, name)
		if err != nil && s.shallow {
			err = errs.Errorf("%w, in a shallow clone", err).WithHint(fetchHint)
		}
		if err == nil && commit != s.commit {
			if later, _ := s.repo.IsAncestor(ctx, s.commit, commit); later { // a broken history shows in the log
				err = errs.Errorf("--since %s comes after %s", name, s.ref).WithHint("name the previous release")
			}
		}
		v, _ := s.parseTag(name)
		return start{name, commit, v}, err
	}
	earlier := func(t versionTag) bool {
		return !t.version.Prerelease() && (t.version.Compare(s.version) < 0 || !s.version.Known())
	}
	behind, err := s.behind()
	if err != nil {
		return start{}, err
	}
	if i := slices.IndexFunc(behind, earlier); i >= 0 {
		return start{behind[i].Name, behind[i].Commit, behind[i].version}, nil
	}
	if s.shallow {
		return start{}, errs.Errorf("this shallow clone does not reach the previous release").WithHint(fetchHint)
	}
	if i := slices.IndexFunc(s.tags, earlier); i >= 0 {
		return start{}, errs.Errorf("no earlier release tag is reachable from %s (%s is not an ancestor), so the range is unknown", s.ref, s.tags[i].Name).
			WithHint("say where it starts with --since REV")
	}
	return start{}, nil
}

// history is the range: the commits that this release adds, parents first.
type history struct {
	start   start
	commits []git.Commit
	index   map[git.ID]int
	// landing gives, for each commit, the first-parent commit that brought it:
	// itself, or the merge of its branch.
	landing map[git.ID]git.ID
}

func (s *survey) readHistory(ctx context.Context) (*history, error) {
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
	h := &history{from, commits, make(map[git.ID]int, len(commits)), make(map[git.ID]git.ID, len(commits))}
	for i, c := range commits {
		h.index[c.ID] = i
	}
	var mainline []git.ID
	for i, ok := len(commits)-1, len(commits) > 0; ok; {
		mainline = append(mainline, commits[i].ID)
		if ok = len(commits[i].Parents) > 0; ok {
			i, ok = h.index[commits[i].Parents[0]]
		}
	}
	for _, landing := range slices.Backward(mainline) {
		for todo := []git.ID{landing}; len(todo) > 0; todo = todo[1:] {
			if i, ok := h.index[todo[0]]; ok && h.landing[todo[0]] == "" {
				h.landing[todo[0]] = landing
				todo = append(todo, commits[i].Parents...)
			}
		}
	}
	return h
}

// String words the range for a summary.
func (h *history) String() string {
	return words.Count(len(h.commits), "commit") + " " + h.start.String()
}
