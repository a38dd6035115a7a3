// Package series tells which tags are the releases of one thing: of the whole
// project, or of one package in it.
package series

import (
	"cmp"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/release/internal/manifest"
	"devtool/release/internal/version"
)

// Series is the releases of one thing.
type Series struct {
	Dir   string   // the package's folder; "." for the whole project
	Names []string // what its tags may call it
	// Prefix, if set, is the only way in which its tags start.
	Prefix string
}

// Tag is the tag of a release.
type Tag struct {
	git.Tag
	Version version.Version
}

// Whole reports whether the releases are those of the whole project.
func (s Series) Whole() bool { return s.Dir == "." }

// Contains reports whether a file is part of what is released.
func (s Series) Contains(file string) bool { return s.Whole() || strings.HasPrefix(file, s.Dir+"/") }

// Split parts a tag into its prefix and its version: "pkg-v" and 1.2.3.
func Split(tag string) (prefix string, v version.Version, ok bool) {
	inNumber := false
	for i := strings.LastIndexAny(tag, "@/") + 1; i < len(tag); i++ {
		isDigit := '0' <= tag[i] && tag[i] <= '9'
		if isDigit && !inNumber {
			if v, ok := version.Parse(tag[i:]); ok {
				return tag[:i], v, true
			}
		}
		inNumber = isDigit || inNumber && tag[i] == '.'
	}
	return "", version.Version{}, false
}

// Name is the package that a prefix names, or "" if it only says that a version follows.
func Name(prefix string) string {
	const separators = "@-_/=."
	name := strings.TrimRight(prefix, separators)
	withoutV := strings.TrimSuffix(strings.TrimSuffix(name, "v"), "V")
	if bare := strings.TrimRight(withoutV, separators); bare != withoutV || bare == "" {
		name = bare
	}
	switch strings.ToLower(name) {
	case "release", "releases", "rel", "r", "version", "ver":
		return ""
	}
	return name
}

// Parse reads the version in the name of one of the series' tags.
func (s Series) Parse(tag string) (version.Version, bool) {
	if s.Prefix != "" {
		rest, ok := strings.CutPrefix(tag, s.Prefix)
		if !ok {
			return version.Version{}, false
		}
		return version.Parse(rest)
	}
	prefix, v, ok := Split(tag)
	if !ok || !s.isCalled(Name(prefix)) {
		return version.Version{}, false
	}
	return v, true
}

func (s Series) isCalled(name string) bool {
	if name == "" {
		return s.Whole()
	}
	return slices.ContainsFunc(s.Names, func(own string) bool { return manifest.SameName(own, name) })
}

// Releases keeps the series' tags, highest first.
func (s Series) Releases(tags []git.Tag) []Tag {
	var found []Tag
	full := map[string][]Tag{} // by line
	for _, tag := range tags {
		v, ok := s.Parse(tag.Name)
		if !ok {
			continue
		}
		found = append(found, Tag{tag, v})
		if !v.Short() {
			full[v.Line()] = append(full[v.Line()], Tag{tag, v})
		}
	}
	found = slices.DeleteFunc(found, func(t Tag) bool { return t.isAliasAmong(full[t.Version.Line()]) })
	slices.SortFunc(found, func(a, b Tag) int { return cmp.Or(b.Version.Compare(a.Version), cmp.Compare(b.Name, a.Name)) })
	return found
}

// isAliasAmong recognises a v1.2 that follows v1.2.3 and its like. Elsewhere, 1.2 is the release before 1.2.1.
func (t Tag) isAliasAmong(full []Tag) bool {
	return t.Version.Short() && slices.ContainsFunc(full, func(other Tag) bool {
		order := other.Version.Compare(t.Version)
		return order == 0 || order > 0 && other.Commit == t.Commit
	})
}
