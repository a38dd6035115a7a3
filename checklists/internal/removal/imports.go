package removal

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/outline"
)

// findDeadImports reports each import whose last use the change took away.
// It also notes the modules whose imports went, which may be orphans now.
func (a *analysis) findDeadImports() {
	noted := map[string]bool{}
	for _, e := range a.edits {
		if e.before == nil || e.after == nil || !e.after.language.IsCode() || e.after.role() == Skipped || a.untouched(e.New.Path) {
			continue
		}
		was, now := e.before.outline(), e.after.outline()
		for _, imported := range now.Imports {
			m := mention{e.after, imported.At, imported.At}
			if imported.Local == "" || imported.Public || now.Uses(imported.Local) > 0 || was.Uses(imported.Local) == 0 ||
				m.isNew(m.start) && !slices.ContainsFunc(was.Imports, func(i outline.Import) bool { return i.Local == imported.Local }) ||
				hasAny(m.wholeLine(), "devtool:allow", "noqa", "eslint-disable") || imported.Local == "React" {
				continue
			}
			// A Rust trait is needed for its methods, without being named.
			sure := e.after.language != outline.Rust || !outline.Capitalized(imported.Local)
			if sure || !strings.Contains(e.after.text, "impl") {
				t := &Thing{Decl: outline.Decl{Kind: Import, Name: imported.Local}, Path: e.after.path}
				a.record(m.leftover(t, ItemWiring, sure && e.after.role() != Sample))
			}
		}
		for _, imported := range was.Imports {
			if e.after.role() == Source && !slices.ContainsFunc(now.Imports, func(i outline.Import) bool { return i.From == imported.From && i.Name == imported.Name }) {
				a.noteUnimported(e.before, imported, noted)
			}
		}
	}
}

func (a *analysis) noteUnimported(d *document, imported outline.Import, noted map[string]bool) {
	words := strings.FieldsFunc(imported.From+"/"+imported.Name, func(r rune) bool { return r == '/' || r == '.' || r == ':' })
	for _, word := range words {
		for extension := range strings.FieldsSeq(".ts .tsx .js .jsx .mjs .py .rs") {
			for _, name := range a.byBase[word+extension] {
				if !noted[name] && a.untouched(name) && a.Role(name) == Source && a.imports(d, imported, modulePath(name)) {
					noted[name] = true
					a.things = append(a.things, &Thing{Decl: outline.Decl{Kind: Import, Name: name}, Path: d.path})
				}
			}
		}
	}
	for _, dir := range a.byBase[path.Base(imported.From)] {
		if d.language == outline.Go && a.dirs[dir] && !noted[dir] && strings.HasSuffix(imported.From, "/"+dir) && a.Role(dir+"/x.go") == Source {
			noted[dir] = true
			a.things = append(a.things, &Thing{Decl: outline.Decl{Kind: Import, Name: dir}, Path: d.path})
		}
	}
}

// findOrphans reports whole files that the change left without a purpose: a
// module that nothing imports any more, and the tests of a deleted one.
func (a *analysis) findOrphans() {
	deleted, untested := map[string]*Thing{}, map[string]bool{}
	for _, t := range a.things {
		if t.Kind == File && t.MovedTo == "" && !t.Planned && outline.Detect(t.Path, "").IsCode() {
			if role := a.Role(t.Path); role == Source {
				deleted[moduleName(t.Path)] = t
			} else if role == Test {
				untested[subject(t.Path)] = true
			}
		}
	}
	for _, t := range a.things {
		if t.Kind == Import && !slices.ContainsFunc(t.mentions, func(m mention) bool { return a.keepsInUse(t, m) }) {
			a.record(Leftover{Item: ItemSource, Path: t.Name, Thing: t, Certain: untested[moduleName(t.Name)]})
		}
	}
	if len(deleted) == 0 {
		return
	}
	reported := map[string]bool{}
	for _, l := range a.leftovers {
		reported[l.Path] = reported[l.Path] || l.Certain
	}
	for _, name := range a.paths {
		if t := deleted[subject(name)]; t != nil && !reported[name] && a.untouched(name) && a.Role(name) == Test && a.byBase[path.Base(t.Path)] == nil {
			a.record(Leftover{Item: ItemTests, Path: name, Thing: t})
		}
	}
}

// keepsInUse reports whether a mention may be a reason for a module to stay.
func (a *analysis) keepsInUse(t *Thing, m mention) bool {
	if m.path == t.Name || path.Dir(m.path) == t.Name {
		return strings.Contains(m.line(1), "devtool:allow")
	}
	if !m.is(t.anchor()) || m.role() != Source && m.role() != Wiring && m.role() != Data {
		return false
	}
	_, qualified := m.qualifier()
	return m.preceded("/") || m.language.IsCode() && (m.outline().ImportAt(m.start) != nil || m.zone() == outline.String && (qualified || m.quoted()))
}
