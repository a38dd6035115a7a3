package worktree

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/worktree/internal/readiness"
)

// Readiness is how far a worktree is from being merged. Uncommitted work counts too.
type Readiness struct {
	Files    int  `json:"files"`
	Added    int  `json:"added"` // lines
	Deleted  int  `json:"deleted"`
	Pushed   bool `json:"pushed"`   // a remote has the branch, with all its commits
	Unpushed int  `json:"unpushed"` // commits

	MergesCleanly bool     `json:"merges_cleanly"` // into the default branch
	Conflicts     []string `json:"conflicts"`      // files
	ConflictsWith []Clash  `json:"conflicts_with"`
}

// Clash is another worktree that changes the same lines.
type Clash struct {
	Branch string   `json:"branch"`
	Path   string   `json:"path"`
	Files  []string `json:"files"`
}

// addReadiness fills it in for the linked worktrees that are not merged yet.
func (p *Project) addReadiness(ctx context.Context, trunk trunk, remoteTips map[string]git.ID, works []readiness.Work, listings []Listing) error {
	var open []*Listing
	var openWorks []readiness.Work
	for i, work := range works {
		l := &listings[i]
		if l.Main || l.Merged || l.Error != "" || work.Head.Missing() {
			continue
		}
		work.Remotes = copiesOf(l.Branch, remoteTips)
		open = append(open, l)
		openWorks = append(openWorks, work)
	}
	if trunk.remote == "" || open == nil {
		return nil
	}
	results, err := readiness.Review(ctx, p.main, slices.Concat([]git.ID{trunk.newest.tip}, trunk.tips()), openWorks)
	for i, result := range results {
		if result.Err != nil && ctx.Err() == nil {
			p.warnf("cannot tell whether %s is ready: %v", openWorks[i].Name, result.Err)
			continue
		}
		open[i].Readiness = &Readiness{
			Files: result.Files, Added: result.Added, Deleted: result.Deleted,
			Pushed: result.Unpushed == 0 && openWorks[i].Remotes != nil, Unpushed: result.Unpushed,
			MergesCleanly: len(result.Conflicts) == 0, Conflicts: append([]string{}, result.Conflicts...), ConflictsWith: []Clash{},
		}
		for _, clash := range result.Clashes {
			other := Clash{Branch: openWorks[clash.With].Name, Path: open[clash.With].Path, Files: clash.Files}
			open[i].Readiness.ConflictsWith = append(open[i].Readiness.ConflictsWith, other)
		}
	}
	return cmp.Or(err, ctx.Err())
}

// copiesOf gives the tips of the remotes' branches of that name.
func copiesOf(branch string, remoteTips map[string]git.ID) (tips []git.ID) {
	for _, ref := range slices.Sorted(maps.Keys(remoteTips)) {
		if branch != "" && strings.HasSuffix(ref, "/"+branch) {
			tips = append(tips, remoteTips[ref])
		}
	}
	return tips
}

// remoteTipsOf reads the remotes' copies of the entries' branches.
func (p *Project) remoteTipsOf(ctx context.Context, entries []entry) (map[string]git.ID, error) {
	var patterns []string
	for _, e := range entries {
		if e.Branch != "" && !e.Main {
			patterns = append(patterns, "refs/remotes/*/"+e.Branch)
		}
	}
	if patterns == nil {
		return nil, nil
	}
	return p.main.BranchTips(ctx, patterns...)
}
