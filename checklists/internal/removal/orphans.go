package removal

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// findDeadImports reports each import whose last use the change took away.
func (a *analysis) findDeadImports() {
	for _, e := range a.edits {
		if e.before == nil || e.after == nil {
			continue
		}
		for _, imported := range e.after.outline().Imports {
			t := &Thing{Decl: source.Decl{Kind: Import, Name: imported.Local}, Path: e.after.path}
			m := mention{document: e.after, thing: t, run: a, start: imported.At, end: imported.At}
			needsNoUse := imported.Public || imported.Local == "React" || strings.HasPrefix(imported.From, "__future__")
			isKeptOnPurpose := needsNoUse || spelling.HasAny(m.line(), "devtool:allow", "noqa", "eslint-disable")
			if isKeptOnPurpose || e.after.uses(imported.Local) || !e.before.uses(imported.Local) || m.isNew() {
				continue
			}
			mayBeATrait := m.language.Name == "Rust" && spelling.Capitalized(imported.Local) // needed for its methods, without being named
			a.record(m.leftover(ItemWiring, !mayBeATrait && m.role() != Fixture))
		}
	}
}

func (d *document) uses(name string) bool {
	for at := range spelling.Occurrences(d.text, name) {
		if !d.outline().InImport(at) && (d.outline().ZoneAt(at) != source.Comment || d.language.Name != "JavaScript") {
			return true
		}
	}
	return false
}

// findOrphans reports whole files that the change left without a purpose: a
// module that nothing imports any more, and the tests of a deleted one.
func (a *analysis) findOrphans() {
	deleted := map[string]*Thing{}
	untested := map[string]bool{}
	for _, t := range a.things {
		switch {
		case t.Kind != File || t.MovedTo != "" || t.Planned || t.home == nil:
		case t.home.role() == Source && a.head.find(source.Anywhere+path.Base(t.Path)) == nil:
			deleted[t.word()] = t
		case t.home.role() == Test:
			untested[testSubject(t.Path)] = true
		}
	}
	for _, t := range a.things {
		if t.Kind == Import && !slices.ContainsFunc(t.ownMentions(), mention.keepsModuleInUse) {
			a.record(Leftover{Item: ItemSource, Path: t.Name, Thing: t, Certain: untested[t.word()]})
		}
	}
	reported := map[string]bool{}
	for _, l := range a.leftovers {
		reported[l.Path] = reported[l.Path] || l.Certain
	}
	for _, name := range a.head.paths {
		if t := deleted[testSubject(name)]; t != nil && !reported[name] && a.edited[name] == nil && a.Role(name) == Test {
			a.record(Leftover{Item: ItemTests, Path: name, Thing: t})
		}
	}
}

func (m mention) keepsModuleInUse() bool {
	if m.path == m.thing.Name {
		return strings.Contains(source.LineAt(m.text, 0), "devtool:allow")
	}
	if !m.isExact() || !m.isInForce() {
		return false
	}
	isGlobal := m.language.Scope == nil // so its files need no import
	isInAPath := m.follows("/", ".") || m.precedes("::")
	return isGlobal || isInAPath || m.isQuoted() || m.outline().InImport(m.start)
}

// testSubject is the name of the module that a test file is for.
func testSubject(test string) string {
	name := path.Base(source.WithoutExtension(test))
	for _, suffix := range []string{".test", ".spec", "_test", "_spec", "-test", "Test", "Tests"} {
		name = strings.TrimSuffix(name, suffix)
	}
	return strings.TrimPrefix(name, "test_")
}
