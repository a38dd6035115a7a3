package removal

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/languages"
	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
	"devtool/internal/git"
)

// planDeletions treats the files that have one of the names given as deleted
// already, so that everything they declare joins the to-do list.
func (c *change) planDeletions() {
	for file, entry := range c.head.files {
		isNamed := slices.ContainsFunc(c.Names, func(name string) bool { return namesFile(name, file) })
		if isNamed && c.Role(file) != Skipped && c.Role(file) != Changelog {
			e := c.apply(git.Entry{Path: file})
			e.Old, e.planned = entry, true
		}
	}
}

// namesFile takes a path for any file, and any spelling of a module's or a folder's name for code.
func namesFile(name, file string) bool {
	clean := path.Clean(name)
	if standsFor(clean, file) || clean == path.Base(file) || strings.HasPrefix(file, clean+"/") {
		return true
	}
	if strings.HasPrefix(name, "-") || spelling.Fold(name) == "" || !languages.Detect(file, "").IsCode() {
		return false
	}
	parts := append(strings.Split(path.Dir(file), "/"), testSubject(file))
	return slices.ContainsFunc(parts, func(part string) bool { return spelling.Fold(part) == spelling.Fold(name) })
}

var itemsByRole = map[Role]string{Test: ItemTests, Fixture: ItemTests, Mock: ItemMocks, Doc: ItemDocs, Example: ItemDocs, Wiring: ItemWiring}

// addGivenNames adds the names given, and lists the files that have them.
func (a *analysis) addGivenNames() {
	for _, t := range a.things {
		if t.Kind != File || !t.Planned {
			continue
		}
		role, allowed := a.Role(t.Path), false
		if t.home != nil {
			role, allowed = t.home.role(), strings.Contains(source.LineAt(t.home.text, 0), "devtool:allow")
		}
		if !allowed {
			a.record(Leftover{Item: cmp.Or(itemsByRole[role], ItemSource), Path: t.Path, Certain: true, Thing: t})
		}
	}
	for _, name := range a.Names {
		a.things = append(a.things, &Thing{Decl: source.Decl{Kind: Named, Name: name}, Planned: true})
		// A setting or a command is often written without its prefix.
		if _, rest, ok := strings.Cut(name, "."); ok && spelling.Distinctive(rest) && !strings.Contains(name, "/") {
			a.things = append(a.things, &Thing{Decl: source.Decl{Kind: Named, Name: rest}, Planned: true})
		}
	}
}

// isGivenName takes the user's word that the name is the feature's.
func (m mention) isGivenName() bool {
	name := m.thing.Name
	switch {
	case strings.HasPrefix(name, "-") && m.follows("-"), m.isDistinctive(), strings.Contains(name, ".") && m.spelling() == name:
		return true
	}
	return m.isExact() && m.declaresHere(func(d source.Decl) bool { return d.Name == name && d.Kind.TopLevel() })
}

func (m mention) resemblesGivenName() bool {
	name := m.thing.Name
	return spelling.Distinctive(name) || m.isWhole() && (!strings.HasPrefix(name, "-") || m.isQuoted())
}
