package worktree

import (
	"context"
	"maps"
	"slices"
	"strings"
	"unicode"

	"devtool/worktree/internal/naming"
	"devtool/worktree/internal/ports"
)

// Folders lists the worktrees that this user has made or launched, in every repository.
// One that was deleted by hand may still be among them.
func Folders() ([]string, error) {
	held, err := ports.All()
	return slices.Sorted(maps.Keys(held)), err
}

// VariablesIn gives the ports and other DEVTOOL_* variables of the worktree that dir lies in, as KEY=VALUE.
// It gives none for a folder that was never made or launched as a worktree, and starts no git to find that out.
func VariablesIn(ctx context.Context, dir string) ([]string, error) {
	held, err := ports.All()
	dir = resolveSymlinks(dir)
	if err != nil || !slices.ContainsFunc(slices.Collect(maps.Keys(held)), func(folder string) bool { return within(folder, dir) }) {
		return nil, err
	}
	p, err := Open(ctx, dir, Options{})
	if err != nil {
		return nil, err
	}
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return nil, err
	}
	e := s.holding(dir)
	if e == nil || held[e.Path].First == 0 {
		return nil, nil
	}
	w := e.workspace()
	w.Port, w.PortEnd = held[e.Path].First, held[e.Path].Last
	return p.Variables(w), nil
}

// NumbersIssues reports whether a number means an issue in this repository: it has, or has had, a worktree for one.
func (p *Project) NumbersIssues(ctx context.Context) (bool, error) {
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return false, err
	}
	return exists(recordFile(p.here).Path) || slices.ContainsFunc(s.entries[1:], func(e entry) bool { return e.issue != 0 }), nil
}

// BranchFor names a branch after the first words of a task. It gives "" when they have no Latin letter or digit.
func BranchFor(task string) string {
	const maxWords = 6
	first := strings.Fields(task)
	slug := naming.Slug(strings.Join(first[:min(len(first), maxWords)], " "))
	if slug != "" && unicode.IsDigit(rune(slug[0])) { // it would read as an issue's
		return "task-" + slug
	}
	return slug
}
