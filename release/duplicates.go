package release

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/ui"
)

func checkDuplicates(ctx context.Context, s *survey) (outcome, error) {
	h, err := s.history()
	if err != nil {
		return outcome{}, err
	}
	var patches []git.Patch
	for _, c := range h.commits {
		if len(c.Parents) < 2 {
			patches = append(patches, git.Patch{To: c.ID})
		}
	}
	ids, err := s.repo.PatchIDs(ctx, patches)
	if err != nil {
		return outcome{}, err
	}
	pairs := samePatches(h, ids)
	patches = nil
	for _, p := range pairs {
		patches = append(patches, git.Patch{To: p.first.ID})
	}
	inverses, err := s.repo.InversePatchIDs(ctx, patches)
	if err != nil {
		return outcome{}, err
	}
	var o outcome
	undone := newReverts(h, ids)
	for _, p := range pairs {
		// A change of white space alone is its own inverse, and equal to any other there.
		if inverse := inverses[p.first.ID]; inverse != ids[p.first.ID] && !undone.between(p, inverse) {
			o.addRepeat(p, "makes the same change as", "check that the code is right with both, then revert one or add a waiver")
		}
	}
	if err := o.addEmptyRepeats(ctx, s.repo, h, ids); err != nil {
		return outcome{}, err
	}
	o.addSharedIssues(h)
	return o.summed("none among "+h.String(), ui.Count(o.failures(), "change")+" landed twice "+h.start.String()), nil
}

// repeat is a commit, and the earlier one that it seems to repeat.
type repeat struct{ first, second git.Commit }

func (o *outcome) addRepeat(r repeat, verb, hint string) {
	message := fmt.Sprintf("%q %s %s, %q", r.second.Subject, verb, r.first.ID.Short(), r.first.Subject)
	o.add(report.Error, message, hint).Commit = string(r.second.ID)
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

// reverts knows where in the range each change was undone.
type reverts struct {
	*history
	byPatch  map[git.PatchID][]int
	byTarget map[git.ID][]int // from "This reverts commit ..." and "Revert "subject""
}

var (
	revertNote = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`This reverts commit ([0-9a-f]{40,64})`) })
	closesNote = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?):?[ \t]+$`)
	})
)

func newReverts(h *history, ids map[git.ID]git.PatchID) reverts {
	r := reverts{h, map[git.PatchID][]int{}, map[git.ID][]int{}}
	bySubject := map[string]git.ID{}
	for i, c := range h.commits {
		r.byPatch[ids[c.ID]] = append(r.byPatch[ids[c.ID]], i)
		for _, match := range revertNote().FindAllStringSubmatch(c.Body, -1) {
			r.byTarget[git.ID(match[1])] = append(r.byTarget[git.ID(match[1])], i)
		}
		subject := bareSubject(c.Subject)
		if quoted, ok := strings.CutPrefix(subject, `Revert "`); ok {
			target := bySubject[bareSubject(strings.TrimSuffix(quoted, `"`))]
			r.byTarget[target] = append(r.byTarget[target], i)
		}
		bySubject[subject] = c.ID
	}
	return r
}

// between reports whether the first commit, or the merge that brought it, was undone before the second.
func (r reverts) between(p repeat, inverse git.PatchID) bool {
	return slices.ContainsFunc([][]int{r.byPatch[inverse], r.byTarget[p.first.ID], r.byTarget[r.landing[p.first.ID]]}, func(places []int) bool {
		next, _ := slices.BinarySearch(places, r.index[p.first.ID]+1)
		return next < len(places) && places[next] < r.index[p.second.ID]
	})
}

// addEmptyRepeats finds what is left when a fix is squash-merged a second time:
// a commit without a patch. The first may belong to an earlier release.
func (o *outcome) addEmptyRepeats(ctx context.Context, repo *git.Repo, h *history, ids map[git.ID]git.PatchID) (err error) {
	empty := func(c git.Commit) bool { return len(c.Parents) == 1 && ids[c.ID] == "" }
	if !slices.ContainsFunc(h.commits, empty) {
		return nil
	}
	var before []git.Commit
	if h.start.commit != "" {
		if before, err = repo.Log(ctx, "", h.start.commit); err != nil {
			return err
		}
	}
	trees, changes := map[git.ID]git.ID{}, map[string]git.Commit{}
	for i, c := range slices.Concat(before, h.commits) {
		trees[c.ID] = c.Tree
		first, seen := changes[bareSubject(c.Subject)]
		switch {
		case len(c.Parents) != 1 || trees[c.Parents[0]] != c.Tree:
			changes[bareSubject(c.Subject)] = c
		case seen && i >= len(before): // two empty "retry CI" commits are no change at all
			o.addRepeat(repeat{first, c}, "is an empty commit that repeats", "it was merged twice: check that no other work was meant to land, then add a waiver")
		}
	}
	return nil
}

// bareSubject drops the " (#12)" that each squash merge appends.
func bareSubject(subject string) string {
	for {
		at := strings.LastIndex(subject, " (#")
		if at < 0 || !strings.HasSuffix(subject, ")") || strings.Trim(subject[at+3:len(subject)-1], "0123456789") != "" {
			return subject
		}
		subject = subject[:at]
	}
}

// addSharedIssues points out different changes that claim to close one issue.
func (o *outcome) addSharedIssues(h *history) {
	closers := map[string]git.Commit{}
	for _, c := range h.commits {
		message := c.Subject + "\n" + c.Body
		for _, issue := range closedIssues(message) {
			first, seen := closers[issue]
			closers[issue] = c
			if seen && h.landing[first.ID] != h.landing[c.ID] && bareSubject(first.Subject) != bareSubject(c.Subject) {
				text := fmt.Sprintf("%q closes %s, as did %s, %q", c.Subject, issue, first.ID.Short(), first.Subject)
				o.add(report.Notice, text, "").Commit = string(c.ID)
			}
		}
	}
}

func closedIssues(message string) (numbers []string) {
	for {
		before, after, ok := strings.Cut(message, "#")
		if !ok {
			return numbers
		}
		message = strings.TrimLeft(after, "0123456789")
		if number := after[:len(after)-len(message)]; number != "" && closesNote().MatchString(before[max(0, len(before)-16):]) {
			numbers = append(numbers, "#"+number)
		}
	}
}
