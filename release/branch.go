package release

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/words"
)

func checkBranch(ctx context.Context, s *checkState) (o outcome, err error) {
	dirty, err := s.uncommitted()
	if err != nil {
		return o, err
	}
	if len(dirty) > 0 {
		o.summary = "the working tree is dirty"
		o.add(report.Error, o.summary+": "+words.Sample(dirty, maxNamed),
			"commit, remove or ignore those files, so that what is built is what was checked")
	}
	trunk, err := s.repo.DefaultBranch(ctx)
	if err != nil {
		return o, err
	}
	var names []string
	if trunk.Name != "" {
		names = append(names, trunk.Name)
	}
	if s.version.Known() {
		names = append(names, s.version.Expand(s.settings.Branches)...)
	}
	branch, err := s.branchWithCommit(ctx, names, trunk)
	switch {
	case err != nil:
		return o, err
	case branch.name != "":
		o.summary = cmp.Or(o.summary, "the commit is on "+branch.place+branch.name)
		return o, nil
	case s.shallow:
		return o, errs.Errorf("this shallow clone cannot tell which branch %s is on", s.ref).WithHint(fetchHint)
	case trunk.Name == "":
		return o, errs.Errorf("cannot tell which branch is the default one").
			WithHint("fetch it and run `git remote set-head origin --auto`, or name it in release.branches")
	}
	o.summary = fmt.Sprintf("commit %s is not on %s", s.commit.Short(), strings.Join(names, " or "))
	hint := "merge it there, or fetch if it has been; release.branches names the branches besides the default one"
	if base, err := s.repo.MergeBase(ctx, s.commit, git.ID(trunk.Ref)); err == nil && base == "" {
		o.summary += "; it shares no ancestor with " + trunk.Name
		hint = "the history was rewritten or replaced: release a commit of the present one"
	}
	o.add(report.Error, o.summary, hint)
	return o, nil
}

// foundBranch is a branch, and where it is: "origin/" or "local ".
type foundBranch struct{ place, name string }

// branchWithCommit finds the first of the branches that has the commit, on the default
// branch's remote or else here.
func (s *checkState) branchWithCommit(ctx context.Context, names []string, trunk git.Trunk) (foundBranch, error) {
	remote := cmp.Or(trunk.Remote, "origin")
	places := []struct{ refs, shown string }{
		{"refs/remotes/" + remote + "/", remote + "/"},
		{"refs/heads/", "local "},
	}
	tips, err := s.repo.BranchTips(ctx, places[0].refs, places[1].refs)
	if err != nil {
		return foundBranch{}, err
	}
	for _, place := range places {
		for _, name := range slices.Concat(names, s.usualBranches(tips, place.refs)) {
			tip := tips[place.refs+name]
			if tip == "" {
				continue
			}
			if has, err := s.repo.IsAncestor(ctx, s.commit, tip); has || err != nil {
				return foundBranch{place.shown, name}, err
			}
		}
	}
	return foundBranch{}, nil
}

// usualBranches lists the version's release branches below refs, unless the team has named its own.
func (s *checkState) usualBranches(tips map[string]git.ID, refs string) (names []string) {
	if s.isSet("branches") {
		return nil
	}
	for _, ref := range slices.Sorted(maps.Keys(tips)) {
		if name, ok := strings.CutPrefix(ref, refs); ok && isUsualBranchOf(s.version, name) {
			names = append(names, name)
		}
	}
	return names
}

// uncommitted lists what differs from the commit, when that is the one checked out.
func (s *checkState) uncommitted() ([]string, error) {
	if s.commit != s.head || s.repo.Root == "" {
		return nil, nil
	}
	status, err := s.status()
	untracked := slices.DeleteFunc(slices.Clone(status.Untracked), s.isOwnFile)
	return slices.Concat(status.Changed, untracked), err
}

// isOwnFile recognises the local settings, and the run's own input and output.
func (s *checkState) isOwnFile(path string) bool {
	if path == config.LocalFile {
		return true
	}
	info, err := os.Stat(filepath.Join(s.repo.Root, path))
	return err == nil && slices.ContainsFunc(s.options.Own, func(own fs.FileInfo) bool { return os.SameFile(own, info) })
}
