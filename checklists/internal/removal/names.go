package removal

import (
	"path"
	"strings"

	"devtool/checklists/internal/outline"
	"devtool/internal/git"
)

// planDeletions treats the files that have one of the names given as deleted
// already, so that everything they declare joins the to-do list.
func (c *change) planDeletions() {
	folded, paths := map[string]bool{}, map[string]bool{}
	for _, name := range c.Names {
		folded[outline.Fold(name)], paths[path.Clean(name)] = !strings.HasPrefix(name, "-"), true
	}
	if len(folded) == 0 {
		return
	}
	for name, entry := range c.head {
		named := paths[name] || paths[path.Base(name)] || paths[withoutExtension(name)] ||
			(folded[outline.Fold(subject(name))] || folded[outline.Fold(moduleName(name))]) && outline.Detect(name, "").IsCode()
		for dir := path.Dir(name); dir != "." && !named; dir = path.Dir(dir) {
			named = paths[dir] || folded[outline.Fold(path.Base(dir))] && outline.Detect(name, "").IsCode()
		}
		if named && c.Role(name) != Skipped && c.Role(name) != Changelog {
			e := c.apply(git.Entry{Path: name})
			e.Old, e.planned = entry, true
		}
	}
}

// addNames adds the names given, and lists the files that have them.
func (a *analysis) addNames() {
	for _, t := range a.things {
		if e := a.edited[t.Path]; t.Kind == File && t.Planned && (e.before == nil || !strings.Contains(e.before.line(1), "devtool:allow")) {
			item := map[Role]string{Test: ItemTests, Sample: ItemTests, Mock: ItemMocks, Doc: ItemDocs, Wiring: ItemWiring}[a.Role(t.Path)]
			if outline.Detect(t.Path, "").IsProse() {
				item = ItemDocs
			} else if item == "" {
				item = ItemSource
			}
			a.record(Leftover{Item: item, Path: t.Path, Certain: true, Thing: t})
		}
	}
	for _, name := range a.Names {
		a.things = append(a.things, &Thing{Decl: outline.Decl{Kind: Named, Name: name}, Planned: true})
		// A setting or a command is often written without its prefix.
		if _, rest, ok := strings.Cut(name, "."); ok && distinctive(rest) && !strings.Contains(name, "/") {
			a.things = append(a.things, &Thing{Decl: outline.Decl{Kind: Named, Name: rest}, Planned: true})
		}
	}
}

// judgeNamed takes the user's word that the name is the feature's.
func (a *analysis) judgeNamed(t *Thing) (bool, judgement) {
	return true, func(m mention) certainty {
		zone := m.zone()
		switch name := strings.TrimLeft(t.Name, "-"); {
		case name != t.Name && m.preceded("-") && m.whole():
			return certain
		case name != t.Name && !distinctive(name):
			return when(m.quoted() && m.whole(), possible)
		case !m.identifier():
			return when(distinctive(name), possible)
		case distinctive(m.spelling()) || strings.Contains(name, ".") && m.spelling() == name:
			return certain
		case zone == outline.Code && m.is(name):
			if d, ok := m.declaration(outline.Function, outline.Type, outline.Constant, outline.Variable); ok && d.Name == name {
				return certain
			}
		}
		return possible
	}
}
