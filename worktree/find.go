package worktree

import (
	"cmp"
	"context"
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/worktree/internal/naming"
)

// entry is a worktree as git lists it, with what we know of it besides.
type entry struct {
	git.Worktree
	record record
	issue  int // from the record, else from the branch's name
}

// name is what to call it in a message.
func (e entry) name() string { return cmp.Or(e.Branch, e.record.Branch, filepath.Base(e.Path)) }

// worktreeList is the repository's worktrees at one moment, the main one first.
type worktreeList struct {
	entries []entry
	records []record
	scheme  *naming.Scheme
}

func (p *Project) readWorktrees(ctx context.Context) (*worktreeList, error) {
	trees, err := p.main.Worktrees(ctx)
	if err != nil {
		return nil, err
	}
	stored, err := recordFile(p.here).Load()
	s := &worktreeList{records: stored.Worktrees, scheme: p.scheme}
	for _, tree := range trees {
		e := entry{Worktree: tree, record: s.recordOf(tree, trees)}
		e.record.Path = tree.Path
		e.issue = cmp.Or(e.record.Issue, p.scheme.Read(e.name()).Issue)
		if e.Branch == "" && e.record.Branch == "" {
			e.issue = 0 // a folder's name is no evidence
		}
		s.entries = append(s.entries, e)
	}
	return s, err
}

// recordOf goes by the folder, which survives a change of branch, and else by
// the branch, which survives `git worktree move`.
func (s *worktreeList) recordOf(tree git.Worktree, all []git.Worktree) record {
	if i := slices.IndexFunc(s.records, func(r record) bool { return r.Path == tree.Path }); i >= 0 {
		return s.records[i]
	}
	r := s.recordFor(tree.Branch)
	if tree.Main || slices.ContainsFunc(all, func(other git.Worktree) bool { return other.Path == r.Path }) {
		return record{Branch: tree.Branch, Fork: r.Fork && !tree.Main, Agreed: r.Agreed}
	}
	return r
}

// recordFor gives the record of a branch, or a new one.
func (s *worktreeList) recordFor(branch string) record {
	if i := slices.IndexFunc(s.records, func(r record) bool { return r.Branch == branch }); i >= 0 && branch != "" {
		return s.records[i]
	}
	return record{Branch: branch}
}

// find gives the worktree of a target, or nil. It fails rather than choose between two.
func (s *worktreeList) find(target naming.Target) (*entry, error) {
	for _, test := range s.testsFor(target) {
		var found []string
		for _, e := range s.entries {
			if test(e) {
				found = append(found, e.name())
			}
		}
		if len(found) > 1 {
			return nil, ambiguous(target, "worktrees", found)
		}
		if len(found) == 1 {
			return &s.entries[slices.IndexFunc(s.entries, test)], nil
		}
	}
	return nil, nil
}

// testsFor lists the ways in which a worktree can be a target's, the surest first.
func (s *worktreeList) testsFor(target naming.Target) []func(entry) bool {
	n := target.Number
	switch {
	case target.Pull:
		return []func(entry) bool{func(e entry) bool { return e.record.Pull == n }}
	case n != 0:
		return []func(entry) bool{
			func(e entry) bool { return e.record.Issue == n || e.record.Pull == n },
			func(e entry) bool {
				match := s.scheme.Read(e.Branch)
				return match.Issue == n && match.Exact
			},
			func(e entry) bool { return s.scheme.Read(e.Branch).Issue == n },
		}
	}
	return []func(entry) bool{
		func(e entry) bool { return e.Branch == target.Branch },
		func(e entry) bool { return e.Branch == "" && e.record.Branch == target.Branch }, // in a rebase
	}
}

func ambiguous(target naming.Target, what string, names []string) error {
	return errs.Errorf("%s has %d %s: %s", target, len(names), what, strings.Join(names, ", ")).
		WithHint("name the branch that you mean")
}

// at gives the worktree whose top folder is path, or nil.
func (s *worktreeList) at(path string) *entry {
	path = resolveSymlinks(path)
	if i := slices.IndexFunc(s.entries, func(e entry) bool { return e.Path == path }); i >= 0 {
		return &s.entries[i]
	}
	return nil
}

// holding gives the innermost worktree that path lies in, or nil.
func (s *worktreeList) holding(path string) *entry {
	for {
		if e := s.at(path); e != nil || path == filepath.Dir(path) {
			return e
		}
		path = filepath.Dir(path)
	}
}

var errNoWorktree = errors.New("has no worktree")

// findByName finds an existing worktree by target, or by its folder as seen from dir.
func (s *worktreeList) findByName(dir, text string) (*entry, error) {
	if text == "." {
		if e := s.holding(resolveSymlinks(dir)); e != nil {
			return e, nil
		}
	}
	target, err := naming.ParseTarget(text)
	if err == nil {
		if e, err := s.find(target); e != nil || err != nil {
			return e, err
		}
	}
	if text != "" && target.Number == 0 {
		if e := s.at(absolute(dir, text)); e != nil {
			return e, nil
		}
	}
	if err != nil {
		return nil, err
	}
	return nil, errs.Errorf("%s %w", target, errNoWorktree).WithHint("see `devtool worktree list`")
}

// findByPart is findByName that also takes a part of one linked worktree's name. A number
// is always an issue, so 12 never finds 123. Scripts ask `path` whether a branch has a
// worktree, so that and the other commands of 0.1.0 take whole names only.
func (s *worktreeList) findByPart(dir, text string) (*entry, error) {
	e, err := s.findByName(dir, text)
	target, _ := naming.ParseTarget(text) // a part need not be a valid name
	if e != nil || target.Number != 0 || text == "" {
		return e, err
	}
	var names []string
	for i, candidate := range s.entries {
		if !candidate.Main && strings.Contains(strings.ToLower(candidate.name()), strings.ToLower(text)) {
			e = &s.entries[i]
			names = append(names, candidate.name())
		}
	}
	switch len(names) {
	case 0:
		return nil, err
	case 1:
		return e, nil
	}
	return nil, errs.Errorf("%q is part of %d worktrees' names: %s", text, len(names), strings.Join(names, ", ")).
		WithHint("give more of the name, or the issue's number")
}

// choose finds the worktrees of targets, each once. Without any, it gives all the linked ones.
func (s *worktreeList) choose(dir string, targets []string) (chosen []entry, err error) {
	if len(targets) == 0 {
		return slices.SortedStableFunc(slices.Values(s.entries[1:]), byIssue), nil
	}
	for _, target := range targets {
		e, err := s.findByPart(dir, target)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(chosen, func(earlier entry) bool { return earlier.Path == e.Path }) {
			chosen = append(chosen, *e)
		}
	}
	return chosen, nil
}

// byIssue orders worktrees as they are listed.
func byIssue(a, b entry) int {
	const last = math.MaxInt // for one without an issue
	return cmp.Or(cmp.Compare(cmp.Or(a.issue, last), cmp.Or(b.issue, last)), cmp.Compare(a.Branch, b.Branch))
}

func (e entry) requireFolder() error {
	if e.Missing {
		return errs.Errorf("the folder %s is gone", e.Path).WithHint("`devtool worktree %s` brings it back", e.name())
	}
	return nil
}

// findWithFolder finds a worktree whose folder is there.
func (p *Project) findWithFolder(ctx context.Context, target string) (*entry, error) {
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return nil, err
	}
	e, err := s.findByName(p.dir, target)
	if err != nil {
		return nil, err
	}
	return e, e.requireFolder()
}

// Path is the folder of the worktree for an issue or a branch; for "", the main one.
func (p *Project) Path(ctx context.Context, target string) (string, error) {
	if target == "" {
		return p.mainPath, nil
	}
	e, err := p.findWithFolder(ctx, target)
	if err != nil {
		return "", err
	}
	return e.Path, nil
}
