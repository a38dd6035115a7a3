package git

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"devtool/internal/run"
)

const (
	// maxTrialMerges bounds the work on a branch whose files the trunk keeps changing.
	maxTrialMerges = 8
	// maxPathspecs keeps the command line short. Past it, whole commits are read.
	maxPathspecs = 200
)

// Absorbed finds the tips whose changes the trunk took in under other commit
// ids, by a squash or a rebase. It asks whether at some commit the trunk held
// all that the tip changes, so later edits on the trunk do not hide a merge.
// Patch ids are not used: they ignore whitespace, which can be a whole commit.
func (r *Repo) Absorbed(ctx context.Context, compared map[ID]Divergence) (map[ID]bool, error) {
	var open []Divergence
	var pairs, commits, paths []string
	for _, d := range compared {
		if d.Ahead > 0 && d.base != "" && len(d.gained) > 0 {
			open = append(open, d)
			pairs = append(pairs, string(d.tip+" "+d.base))
		}
	}
	own, err := r.diffEach(ctx, pairs, nil)
	if err != nil {
		return nil, err
	}
	for _, d := range open {
		for _, id := range d.gained {
			commits = append(commits, string(id))
		}
		for _, entry := range own[d.tip] {
			paths = append(paths, entry.Path)
		}
	}
	gained, err := r.diffEach(ctx, distinct(commits), distinct(paths))
	if err != nil {
		return nil, err
	}
	absorbed := map[ID]bool{}
	for _, d := range open {
		same, trials := findLanding(own[d.tip], d.gained, gained)
		for i := 0; i < len(trials) && !same; i++ {
			same, err = r.MergeChangesNothing(ctx, trials[i], d.tip)
			if err != nil {
				return nil, err
			}
		}
		absorbed[d.tip] = same
	}
	return absorbed, nil
}

func distinct(items []string) []string { return slices.Compact(slices.Sorted(slices.Values(items))) }

// findLanding follows the wanted files along the trunk. same means that at some
// commit they were all as wanted. Otherwise only a merge can tell, and trials
// are the commits worth one: those by which every file had been touched.
func findLanding(wanted []Entry, line []ID, changes map[ID][]Entry) (same bool, trials []ID) {
	want := map[string]Entry{}
	for _, entry := range wanted {
		want[entry.Path] = entry
	}
	now := map[string]Entry{}
	for _, id := range line {
		touched := false
		for _, entry := range changes[id] {
			if _, ok := want[entry.Path]; ok {
				now[entry.Path] = entry
				touched = true
			}
		}
		if touched && len(now) == len(want) {
			if maps.Equal(now, want) {
				return true, nil
			}
			trials = append(trials, id)
		}
	}
	// Commits that touch all the files at once look most like a squash.
	covers := func(id ID) (n int) {
		for _, entry := range changes[id] {
			if _, ok := want[entry.Path]; ok {
				n++
			}
		}
		return n
	}
	if len(trials) <= maxTrialMerges {
		return false, trials
	}
	last := trials[len(trials)-1]
	slices.SortStableFunc(trials, func(a, b ID) int { return covers(b) - covers(a) })
	return false, append(trials[:maxTrialMerges-1], last)
}

// diffEach gives the new side of what each commit changes. A line is a commit,
// and perhaps another to take for its parent.
func (r *Repo) diffEach(ctx context.Context, lines, paths []string) (map[ID][]Entry, error) {
	if len(lines) == 0 {
		return nil, nil
	}
	args := []string{"--literal-pathspecs", "diff-tree", "--stdin", "-r", "-z", "--raw", "--no-abbrev", "--no-renames",
		"--ignore-submodules=none", "--diff-merges=first-parent", "--"}
	if len(paths) <= maxPathspecs {
		args = append(args, paths...)
	}
	cmd := r.command(args...)
	cmd.Stdin = strings.NewReader(strings.Join(lines, "\n") + "\n")
	out, err := cmd.Output(ctx)
	if err != nil {
		return nil, err
	}
	return parseChangesByCommit(out)
}

// MergeChangesNothing reports whether commit already holds all that tip would bring.
func (r *Repo) MergeChangesNothing(ctx context.Context, commit, tip ID) (bool, error) {
	merged, err := r.line(ctx, "merge-tree", "--write-tree", "--no-messages", string(commit), string(tip))
	if run.Exited(err, 1) || run.Exited(err, usageStatus) { // a conflict, or a git before 2.38
		return false, nil
	}
	if err != nil {
		return false, fmt.Errorf("cannot tell whether %s is merged: %w", tip.Short(), err)
	}
	tree, err := r.Lookup(ctx, string(commit)+"^{tree}")
	return ID(merged) == tree, err
}
