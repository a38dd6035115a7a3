package release

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"devtool/internal/git"
)

// reverts knows where in the range each change was undone.
type reverts struct {
	*history
	byPatch  map[git.PatchID][]int
	byTarget map[git.ID][]int // from "This reverts commit ..." and "Revert "subject""
}

var revertPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`This reverts commit ([0-9a-f]{40,64})`) })

func newReverts(h *history, ids map[git.ID]git.PatchID) reverts {
	r := reverts{h, map[git.PatchID][]int{}, map[git.ID][]int{}}
	bySubject := map[string]git.ID{}
	for i, c := range h.commits {
		r.byPatch[ids[c.ID]] = append(r.byPatch[ids[c.ID]], i)
		for _, match := range revertPattern().FindAllStringSubmatch(c.Body, -1) {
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
	first, second := r.index[p.first.ID], r.index[p.second.ID]
	anyBetween := func(places []int) bool {
		next, _ := slices.BinarySearch(places, first+1)
		return next < len(places) && places[next] < second
	}
	return anyBetween(r.byPatch[inverse]) || anyBetween(r.byTarget[p.first.ID]) || anyBetween(r.byTarget[r.broughtBy[p.first.ID]])
}
