package release

import (
	"context"
	"slices"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/release/internal/series"
)

// start is where the range begins. It is the zero value for a first release.
type start struct {
	name   string
	commit git.ID
	tag    series.Tag // of the previous release, which may lie on a branch beyond commit
}

// String words the range for a summary.
func (s start) String() string {
	if s.commit == "" {
		return "in all history (no earlier release tag)"
	}
	return "since " + s.name
}

func (s *checkState) findStart(ctx context.Context) (start, error) {
	if s.options.Since != "" {
		return s.startAt(ctx, s.options.Since)
	}
	if err := s.requireMatchingPrefix(); err != nil {
		return start{}, err
	}
	return s.previous()
}

// maxUnrelated is how many tags may prove to share no history with the commit
// before only its ancestors are tried. Each costs a walk through all history.
const maxUnrelated = 3

// findPrevious takes the last final release, and starts where the commit's history left it.
// A pre-release is passed over, or its changes would never be checked for the final one.
func (c *candidate) findPrevious(ctx context.Context) (start, error) {
	earlier := slices.DeleteFunc(slices.Clone(c.tags), func(t series.Tag) bool {
		return t.Version.Prerelease() || c.version.Known() && t.Version.Compare(c.version) >= 0
	})
	var reachable []git.Tag
	var err error
	if !c.version.Known() && len(earlier) > 0 { // with no version to be below, the newest ancestor is the last
		slices.SortStableFunc(earlier, func(a, b series.Tag) int { return b.Committed.Compare(a.Committed) })
		if reachable, err = c.repo.TagsBehind(ctx, c.commit); err != nil {
			return start{}, err
		}
	}
	var unrelated []string
	for _, tag := range earlier {
		onlyAncestors := len(reachable) > 0 && !c.version.Known() || len(unrelated) >= maxUnrelated
		if onlyAncestors && !hasTag(reachable, tag.Name) {
			continue
		}
		base, err := c.repo.MergeBase(ctx, tag.Commit, c.commit)
		switch {
		case err != nil:
			return start{}, err
		case base == c.commit && tag.Commit != c.commit: // it came after the commit, whatever its number
			continue
		case base != "":
			return start{tag.Name, base, tag}, nil
		}
		unrelated = append(unrelated, tag.Name)
		if len(unrelated) == maxUnrelated {
			if reachable, err = c.repo.TagsBehind(ctx, c.commit); err != nil {
				return start{}, err
			}
		}
	}
	return start{}, c.explainNoPrevious(unrelated)
}

// explainNoPrevious is nil for a first release.
func (c *candidate) explainNoPrevious(unrelated []string) error {
	if c.shallow {
		return errs.Errorf("this shallow clone does not reach the previous release").WithHint(fetchHint)
	}
	if len(unrelated) > 0 {
		const message = "no earlier release tag is reachable from %s (%s shares no history with it), so the range is unknown"
		return errs.Errorf(message, c.ref, unrelated[0]).WithHint("say where it starts with --since REV")
	}
	return nil
}

// requireMatchingPrefix refuses a release.tag_prefix that hides every release. A
// first release can be named by the tag that it will have.
func (c *candidate) requireMatchingPrefix() error {
	if c.series.Prefix == "" || len(c.tags) > 0 || c.named != "" {
		return nil
	}
	for _, tag := range slices.Backward(c.allTags) {
		if _, _, isRelease := series.Split(tag.Name); isRelease {
			return errs.Errorf("release.tag_prefix %q matches no tag, though there are tags such as %s", c.series.Prefix, tag.Name).
				WithHint("correct it; name the first release with this prefix in full, as in %s1.0.0", c.series.Prefix)
		}
	}
	return nil
}

// startAt takes the revision that the user gave.
func (c *candidate) startAt(ctx context.Context, name string) (start, error) {
	from := start{name: name}
	commit, err := c.repo.ResolveCommit(ctx, name)
	if err != nil && c.shallow {
		return from, errs.Errorf("%w, in a shallow clone", err).WithHint(fetchHint)
	}
	from.commit = commit
	if err != nil || commit == c.commit {
		return from, err
	}
	if later, _ := c.repo.IsAncestor(ctx, c.commit, commit); later { // a broken history shows in the log
		return from, errs.Errorf("--since %s comes after %s", name, c.ref).WithHint("name the previous release")
	}
	return from, nil
}
