package release

import (
	"cmp"
	"context"
	"fmt"
	"path"
	"slices"

	"devtool/internal/errs"
	"devtool/internal/words"
	"devtool/release/internal/manifest"
	"devtool/release/internal/version"
)

func checkVersion(ctx context.Context, s *checkState) (outcome, error) {
	files, err := s.carriers()
	if err := cmp.Or(s.unclear, err, s.requireMatchingPrefix()); err != nil {
		return outcome{}, err
	}
	modules, err := s.modules()
	if err != nil {
		return outcome{}, err
	}
	switch {
	case s.version.Known():
	case len(files.chosen) > 0:
		first := files.chosen[0]
		return outcome{}, errs.Errorf("%s: %q is not a version", first.File, first.Version).WithHint("write one such as 1.2.3")
	case len(modules) > 0:
		return outcome{}, s.requireVersion()
	default:
		return nothingToCompare(files), nil
	}
	var o outcome
	holders := o.addDisagreements(files, s.version)
	for _, m := range modules {
		if needed := m.PathFor(s.version.Major()); needed != m.Path {
			o.failAt(m.File, m.Line, fmt.Sprintf("module %s cannot have version %s", m.Path, s.version),
				fmt.Sprintf("Go needs the path %s, here and in the imports", needed))
		}
	}
	if err := o.addOrder(ctx, s); err != nil {
		return o, err
	}
	switch {
	case o.failures() > 0 && o.findings[0].File == "":
		o.summary = o.findings[0].Message
	case o.failures() > 0:
		o.summary = fmt.Sprintf("%s with %s", words.Count(o.failures(), "disagreement"), s.version)
	case len(holders) == 0:
		return nothingToCompare(files), nil
	default:
		o.summary = fmt.Sprintf("%s in %s", s.version, words.Sample(holders, maxNamed))
	}
	return o, nil
}

func nothingToCompare(files versionFiles) outcome {
	const advice = "name one that should in release.packages or [[release.version_file]]"
	if len(files.all) == 0 {
		return skip("no file states a version; %s", advice)
	}
	return skip("no file follows the releases (%s says %s); %s", files.all[0].File, files.all[0].Version, advice)
}

// addDisagreements compares the chosen packages with the release, and the others
// with their lock files. It returns the files that hold the release's version.
func (o *outcome) addDisagreements(files versionFiles, v version.Version) (holders []string) {
	seen := map[manifest.Stated]bool{} // crates may share their workspace's line
	disagree := func(p manifest.Package, stated manifest.Stated, expected string) {
		if !seen[stated] {
			seen[stated] = true
			message := fmt.Sprintf("%s has version %s here, but %s", cmp.Or(p.Name, "the project"), stated.Version, expected)
			o.failAt(stated.File, stated.Line, message, fixFor(p, stated, len(files.chosen) > 1))
		}
	}
	for _, p := range files.chosen {
		for _, stated := range append([]manifest.Stated{p.Stated}, p.Locked...) {
			if v.Is(stated.Version) || stated == p.Stated && p.Holds(v) {
				holders = appendNew(holders, stated.File)
			} else {
				disagree(p, stated, "the release is "+v.String())
			}
		}
	}
	for _, p := range files.all {
		if slices.ContainsFunc(files.chosen, func(chosen manifest.Package) bool { return chosen.Stated == p.Stated }) {
			continue
		}
		own, _ := version.Parse(p.Version) // one that does not parse is compared as text
		for _, locked := range p.Locked {
			if locked.Version != p.Version && !own.Is(locked.Version) {
				disagree(p, locked, p.File+" says "+p.Version)
			}
		}
	}
	return holders
}

// fixFor is the hint for a line that disagrees. together says that other files must hold the version too.
func fixFor(p manifest.Package, stated manifest.Stated, together bool) string {
	switch {
	case path.Base(stated.File) == manifest.ReleasePlease:
		return "set the version there, or release-please will propose the wrong one next"
	case stated != p.Stated:
		return "run `" + p.Relock + "`, and commit the lock file"
	case p.Member && together:
		return "set the version there, and commit it; if members have versions of their own, set release.independent = true"
	}
	return "set the version there, and commit it"
}
