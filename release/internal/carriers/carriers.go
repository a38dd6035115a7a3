// Package carriers decides which of a project's files carry the version of a
// release. Where no manifest settles it, the release before does: a file that
// held that version is meant to hold this one.
package carriers

import (
	"slices"

	"devtool/release/internal/manifest"
	"devtool/release/internal/version"
)

// Previous is the release before, with its packages. It is the zero value if there is none.
type Previous struct {
	Version  version.Version
	Packages []manifest.Package
}

// Choose gives the packages that must state v, which need not be known. With
// independent, a workspace's members do not move together.
func Choose(packages []manifest.Package, v version.Version, previous Previous, independent bool) []manifest.Package {
	evidence := project{
		previous:    previous,
		independent: independent || previous.membersDiffered(),
		hasMembers:  slices.ContainsFunc(packages, isPublishedMember),
	}
	byRole := map[role][]manifest.Package{}
	for _, p := range packages {
		r := evidence.roleOf(p)
		byRole[r] = append(byRole[r], p)
	}
	if len(byRole[required]) > 0 {
		return append(byRole[required], holding(slices.Concat(byRole[likely], byRole[possible]), v)...)
	}
	if len(byRole[likely]) > 0 {
		return anyOf(byRole[likely], v)
	}
	if len(byRole[possible]) > 0 {
		return anyOf(byRole[possible], v)
	}
	return holding(byRole[unlikely], v)
}

// role is what a package has to do with the release's version.
type role int

const (
	unrelated role = iota
	unlikely       // did not follow the release before, and counts only by holding this one
	possible       // nothing speaks for or against it
	likely         // followed the release before, perhaps by chance, or was raised since
	required
)

type project struct {
	previous    Previous
	independent bool
	hasMembers  bool // published ones
}

func (e project) roleOf(p manifest.Package) role {
	then, existed := e.previous.find(p)
	followed := existed && then.Holds(e.previous.Version)
	switch {
	case isPublishedMember(p) && !e.independent:
		return required
	case !p.Member && !p.Private && !p.Guessed:
		return required
	case p.Private && e.hasMembers: // a workspace's root, a playground
		return unrelated
	case followed && p.Member:
		return likely
	case followed:
		return required
	case p.Private && p.Member:
		return unrelated
	case existed && !p.Member && isRaised(then, p):
		return likely
	case existed, p.Member && e.previous.Version.Known():
		return unlikely
	}
	return possible
}

func isPublishedMember(p manifest.Package) bool { return p.Member && !p.Private }

// find gives the package as it was then.
func (before Previous) find(p manifest.Package) (manifest.Package, bool) {
	for _, then := range before.Packages {
		moved := p.Name != "" && then.Name == p.Name && then.Member == p.Member
		if then.File == p.File || moved {
			return then, true
		}
	}
	return manifest.Package{}, false
}

// isRaised reports whether someone keeps the version up. A snapshot's number is left for the build to replace.
func isRaised(then, now manifest.Package) bool {
	v, ok := version.Parse(now.Version)
	return ok && !v.Prerelease() && then.Version != now.Version
}

func (before Previous) membersDiffered() bool {
	return slices.ContainsFunc(before.Packages, func(p manifest.Package) bool { return isPublishedMember(p) && !p.Holds(before.Version) })
}

// anyOf is content with those that hold v. If none does, all are at fault.
func anyOf(packages []manifest.Package, v version.Version) []manifest.Package {
	if some := holding(packages, v); len(some) > 0 {
		return some
	}
	return packages
}

func holding(packages []manifest.Package, v version.Version) []manifest.Package {
	return slices.DeleteFunc(slices.Clone(packages), func(p manifest.Package) bool { return !p.Holds(v) })
}
