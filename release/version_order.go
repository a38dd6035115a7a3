package release

import (
	"context"
	"fmt"
	"slices"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/release/internal/series"
)

// addOrder fails a version that is taken, or below one of its line or of its
// history. A hotfix on an older line is in order.
func (o *outcome) addOrder(ctx context.Context, s *checkState) error {
	own, tagged := s.tag()
	if tagged && own.Commit != s.commit {
		o.add(report.Error, fmt.Sprintf("%s is already the tag of another commit, %s", own.Name, own.Commit.Short()),
			fmt.Sprintf("raise the version; to check that release, run `devtool release check %s`", own.Name))
		return nil
	}
	for _, t := range s.tags {
		if t.Version.Compare(s.version) <= 0 {
			break
		}
		if tagged && t.Committed.After(own.Committed) { // a past release is not at fault for those that followed it
			continue
		}
		blocks, err := s.isBlockedBy(ctx, t, tagged)
		if err != nil {
			return err
		}
		if blocks {
			o.add(report.Error, fmt.Sprintf("%s is not above %s", s.version, t.Name), "raise the version")
			return nil
		}
	}
	if s.shallow {
		o.add(report.Warning, "a shallow clone may lack tags, so a higher version may exist", fetchHint)
	}
	return nil
}

// isBlockedBy judges the tag of a higher version.
func (s *checkState) isBlockedBy(ctx context.Context, higher series.Tag, tagged bool) (bool, error) {
	reachable, err := s.reachableTags()
	if err != nil {
		return false, err
	}
	if higher.Version.Line() != s.version.Line() && !hasTag(reachable, higher.Name) {
		return false, nil
	}
	if tagged {
		if followed, err := s.repo.IsAncestor(ctx, s.commit, higher.Commit); followed || err != nil {
			return false, err
		}
	}
	// A tag that the previous release already came after is a stray: the project has gone on below it.
	previous, _ := s.previous() // without one, nothing shows that
	if previous.tag.Commit == "" || previous.tag.Commit == higher.Commit {
		return true, nil
	}
	stray, err := s.repo.IsAncestor(ctx, higher.Commit, previous.tag.Commit)
	return !stray, err
}

func hasTag(tags []git.Tag, name string) bool {
	return slices.ContainsFunc(tags, func(t git.Tag) bool { return t.Name == name })
}
