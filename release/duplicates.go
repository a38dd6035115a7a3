package release

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/words"
)

func checkDuplicates(ctx context.Context, s *checkState) (outcome, error) {
	h, err := s.history()
	if err != nil {
		return outcome{}, err
	}
	o, err := findRepeats(ctx, s.repo, h, 0, repeatHints{
		same:  "check that the code is right with both, then revert one or add a waiver",
		empty: "it was merged twice: check that no other work was meant to land, then add a waiver",
	})
	return o.withSummary("none among "+h.String(), words.Count(o.failures(), "change")+" landed twice "+h.start.String()), err
}

// repeatHints say what to do about a commit with the same patch as another, and about an empty one.
type repeatHints struct{ same, empty string }

// findRepeats reports the commits of h, from the index from on, that repeat an earlier one.
func findRepeats(ctx context.Context, repo *git.Repo, h *history, from int, hints repeatHints) (outcome, error) {
	commits := idsOf(h.commits)
	touched, err := repo.PathsTouched(ctx, commits)
	if err != nil {
		return outcome{}, err
	}
	ids, err := repo.PatchIDs(ctx, possibleDuplicates(commits, from, touched))
	if err != nil {
		return outcome{}, err
	}
	pairs := samePatches(h, ids)
	var patches []git.Patch
	for _, p := range pairs {
		patches = append(patches, git.Patch{To: p.first.ID})
	}
	inverses, err := repo.InversePatchIDs(ctx, patches)
	if err != nil {
		return outcome{}, err
	}
	var o outcome
	undone := newReverts(h, ids)
	for _, p := range pairs {
		// A change of white space alone is its own inverse, and equal to any other there.
		inverse := inverses[p.first.ID]
		if inverse != ids[p.first.ID] && !undone.between(p, inverse) {
			o.addRepeat(p, "makes the same change as", hints.same)
		}
	}
	if err := o.addEmptyRepeats(ctx, repo, h, touched, hints.empty); err != nil {
		return outcome{}, err
	}
	o.addSharedIssues(h)
	o.findings = slices.DeleteFunc(o.findings, func(f Finding) bool { return h.index[git.ID(f.Commit)] < from })
	return o, nil
}

func idsOf(commits []git.Commit) []git.ID {
	ids := make([]git.ID, len(commits))
	for i, c := range commits {
		ids[i] = c.ID
	}
	return ids
}

// repeat is a commit, and the earlier one that it seems to repeat.
type repeat struct{ first, second git.Commit }

func (o *outcome) addRepeat(r repeat, verb, hint string) {
	message := fmt.Sprintf("%q %s %s, %q", r.second.Subject, verb, r.first.ID.Short(), r.first.Subject)
	o.add(report.Error, message, hint).Commit = string(r.second.ID)
}

// possibleDuplicates are the commits that touch just the same files as another, of which one is
// at the index from or later. No other can repeat or undo one, so most patches need never be made.
func possibleDuplicates(commits []git.ID, from int, touched map[git.ID][]string) (patches []git.Patch) {
	sharing := make(map[string]int, len(touched))
	wanted := make(map[string]bool, len(touched))
	for i, id := range commits {
		if paths := strings.Join(touched[id], "\x00"); paths != "" {
			sharing[paths]++
			wanted[paths] = i >= from
		}
	}
	for _, id := range commits {
		if paths := strings.Join(touched[id], "\x00"); wanted[paths] && sharing[paths] > 1 {
			patches = append(patches, git.Patch{To: id})
		}
	}
	return patches
}

func samePatches(h *history, ids map[git.ID]git.PatchID) (pairs []repeat) {
	last := make(map[git.PatchID]int, len(ids))
	for i, c := range h.commits {
		if id := ids[c.ID]; id != "" {
			if earlier, ok := last[id]; ok {
				pairs = append(pairs, repeat{h.commits[earlier], c})
			}
			last[id] = i
		}
	}
	return pairs
}

// addEmptyRepeats finds what is left when a fix is squash-merged a second time:
// a commit without a patch. The first may belong to an earlier release.
func (o *outcome) addEmptyRepeats(ctx context.Context, repo *git.Repo, h *history, touched map[git.ID][]string, hint string) (err error) {
	empty := func(c git.Commit) bool { return len(c.Parents) == 1 && touched[c.ID] == nil }
	if !slices.ContainsFunc(h.commits, empty) {
		return nil
	}
	var before []git.Commit
	if h.start.commit != "" {
		if before, err = repo.Log(ctx, "", h.start.commit); err != nil {
			return err
		}
	}
	trees := map[git.ID]git.ID{}
	changes := map[string]git.Commit{} // the last commit with a patch, by subject
	for i, c := range slices.Concat(before, h.commits) {
		trees[c.ID] = c.Tree
		first, seen := changes[bareSubject(c.Subject)]
		switch {
		case len(c.Parents) != 1 || trees[c.Parents[0]] != c.Tree:
			changes[bareSubject(c.Subject)] = c
		case seen && i >= len(before): // two empty "retry CI" commits are no change at all
			o.addRepeat(repeat{first, c}, "is an empty commit that repeats", hint)
		}
	}
	return nil
}

const digits = "0123456789"

// bareSubject drops the " (#12)" that each squash merge appends.
func bareSubject(subject string) string {
	for {
		const opening = " (#"
		at := strings.LastIndex(subject, opening)
		if at < 0 {
			return subject
		}
		number, closed := strings.CutSuffix(subject[at+len(opening):], ")")
		if !closed || strings.Trim(number, digits) != "" {
			return subject
		}
		subject = subject[:at]
	}
}
