package release

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"devtool/internal/errs"
	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/release/internal/manifest"
	"devtool/release/internal/snapshot"
	"devtool/release/internal/version"
)

func checkVersion(ctx context.Context, s *checkState) (outcome, error) {
	packages, err := manifest.Read(s.files, s.settings.Packages)
	if err != nil {
		return outcome{}, err
	}
	modules, err := manifest.ReadModules(s.files, s.settings.Packages)
	if err != nil {
		return outcome{}, err
	}
	none := skip("no manifest has a version; add a VERSION file, or name its folder in release.packages")
	switch {
	case s.version.Known():
	case len(packages) > 0:
		return outcome{}, errs.Errorf("%s: %q is not a version", packages[0].File, packages[0].Version).WithHint("write one such as 1.2.3")
	case len(modules) > 0:
		return outcome{}, s.requireVersion()
	default:
		return none, nil
	}
	var o outcome
	independent := s.settings.Independent || s.membersAreIndependent(ctx, packages)
	files := o.addDisagreements(packages, s.version, independent)
	for _, m := range modules {
		files = append(files, m.File)
		if m.PathFor(s.version.Major()) != m.Path {
			o.failAt(m.File, m.Line, fmt.Sprintf("module %s cannot have version %s", m.Path, s.version),
				fmt.Sprintf("Go needs the path %s, here and in the imports", m.PathFor(s.version.Major())))
		}
	}
	if err := o.addOrder(ctx, s); err != nil {
		return o, err
	}
	if o.failures() > 0 {
		o.summary = o.findings[0].Message
		if o.findings[0].File != "" {
			o.summary = fmt.Sprintf("%s with %s", words.Count(o.failures(), "disagreement"), s.version)
		}
		return o, nil
	}
	if len(files) == 0 {
		return none, nil
	}
	o.summary = fmt.Sprintf("%s in %s", s.version, words.Sample(files, maxNamed))
	return o, nil
}

// addDisagreements returns the files that it compared.
func (o *outcome) addDisagreements(packages []manifest.Package, v version.Version, independent bool) (files []string) {
	seen := map[manifest.Stated]bool{} // crates may share their workspace's line
	for _, p := range packages {
		want, source := v.String(), "the release is"
		if p.Member && (independent || p.Private) {
			want, source = p.Version, p.File+" says"
		}
		wanted, _ := version.Parse(want) // one that does not parse is compared as text
		for i, stated := range append([]manifest.Stated{p.Stated}, p.Locked...) {
			files = appendNew(files, stated.File)
			if seen[stated] || stated.Version == want || wanted.Is(stated.Version) {
				continue
			}
			seen[stated] = true
			hint := "set the version there, and commit it"
			if i > 0 {
				hint = "run `" + p.Relock + "`, and commit the lock file"
			} else if p.Member {
				hint += "; if members have versions of their own, set release.independent = true"
			}
			message := fmt.Sprintf("%s has version %s here, but %s %s", cmp.Or(p.Name, "the project"), stated.Version, source, want)
			o.failAt(stated.File, stated.Line, message, hint)
		}
	}
	return files
}

// membersAreIndependent reports whether a published member of the workspace
// already differed from the previous release. In doubt, they move together.
func (s *checkState) membersAreIndependent(ctx context.Context, packages []manifest.Package) bool {
	if !slices.ContainsFunc(packages, func(p manifest.Package) bool { return p.Member }) {
		return false
	}
	previous, err := s.start()
	if err != nil || !previous.version.Known() {
		return false
	}
	files, err := snapshot.Of(ctx, s.repo, s.objects, previous.commit)
	if err != nil {
		return false
	}
	then, _ := manifest.Read(files, s.settings.Packages) // none, if they were broken
	return slices.ContainsFunc(then, func(p manifest.Package) bool { return p.Member && !p.Private && !previous.version.Is(p.Version) })
}

// addOrder fails a version that is taken, or below one of its line or of its
// history. A hotfix on an older line is in order.
func (o *outcome) addOrder(ctx context.Context, s *checkState) error {
	own, tagged := s.tag()
	if tagged && own.Commit != s.commit {
		o.add(report.Error, fmt.Sprintf("%s is already the tag of another commit, %s", own.Name, own.Commit.Short()), "raise the version")
		return nil
	}
	reachable, err := s.reachableTags()
	if err != nil {
		return err
	}
	for _, t := range s.tags {
		if t.version.Compare(s.version) <= 0 {
			break
		}
		isAncestor := slices.ContainsFunc(reachable, func(r versionTag) bool { return r.Name == t.Name })
		if t.version.Line() != s.version.Line() && !isAncestor {
			continue
		}
		if tagged { // a past release is not at fault for those that followed it
			followed, err := s.repo.IsAncestor(ctx, s.commit, t.Commit)
			if err != nil {
				return err
			}
			if followed || t.Committed.After(own.Committed) {
				continue
			}
		}
		o.add(report.Error, fmt.Sprintf("%s is not above %s", s.version, t.Name), "raise the version")
		return nil
	}
	if s.shallow {
		o.add(report.Warning, "a shallow clone may lack tags, so a higher version may exist", fetchHint)
	}
	return nil
}
