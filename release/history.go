package release

import (
	"context"
	"slices"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/words"
)

// history is the range: the commits that this release adds, parents first.
type history struct {
	start   start
	folder  string // of the package that is released; "" for the whole project
	commits []git.Commit
	index   map[git.ID]int
	// broughtBy gives, for each commit, the first-parent commit that brought it:
	// itself, or the merge of its branch.
	broughtBy map[git.ID]git.ID
	merges    map[git.ID]git.Commit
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
	h := newHistory(from, commits)
	if s.series.Whole() {
		return h, nil
	}
	ids := make([]git.ID, len(commits))
	for i, c := range commits {
		ids[i] = c.ID
	}
	touched, err := s.repo.PathsTouched(ctx, ids)
	h.narrow(s.series.Dir, func(c git.Commit) bool { return slices.ContainsFunc(touched[c.ID], s.series.Contains) })
	return h, err
}

// narrow keeps the commits that touch a package's folder. broughtBy still knows the merges that brought them.
func (h *history) narrow(folder string, touches func(git.Commit) bool) {
	h.folder = folder
	h.commits = slices.DeleteFunc(h.commits, func(c git.Commit) bool { return !touches(c) })
	clear(h.index)
	for i, c := range h.commits {
		h.index[c.ID] = i
	}
}

func newHistory(from start, commits []git.Commit) *history {
	h := &history{
		start:     from,
		commits:   commits,
		index:     make(map[git.ID]int, len(commits)),
		merges:    map[git.ID]git.Commit{},
		broughtBy: make(map[git.ID]git.ID, len(commits)),
	}
	for i, c := range commits {
		h.index[c.ID] = i
		if isMerge(c) {
			h.merges[c.ID] = c
		}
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
	if h.folder != "" {
		return words.Count(len(h.commits), "commit") + " to " + h.folder + " " + h.start.String()
	}
	return words.Count(len(h.commits), "commit") + " " + h.start.String()
}
