package removal

import (
	"path"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

func (m mention) leftover(item string, certain bool) Leftover {
	return Leftover{Item: item, Path: m.path, Line: m.lineNumber(m.start), Text: m.line(), Column: len(m.before()), Certain: certain, Thing: m.thing}
}

// item is the entry of the checklist that a mention falls under.
func (m mention) item() string {
	t := m.thing
	isData := m.language.Form == source.Data || m.role() == Data
	switch {
	case m.isInTest():
		return m.testItem()
	case m.role() == Doc, m.language.IsCode() && (m.zone() == source.Comment || m.role() == Example):
		return ItemDocs
	case m.role() == Fixture && spelling.HasWord(path.Dir(m.path), "test tests testdata fixtures snapshots"):
		return ItemTests
	case isData && m.role() != Wiring && (symbols | settings | variables | values | general | given | dependencies).has(t.Kind) && t.Kind != source.CommandID:
		return ItemSettings
	case t.Kind == Named && m.declaresHere(func(d source.Decl) bool { return symbols.has(d.Kind) }):
		return ItemSource
	}
	return ItemWiring
}

// testItem tells the thing's own tests from stand-ins for it in others.
func (m mention) testItem() string {
	isItsOwn := m.role() == Test && spelling.Fold(testSubject(m.path)) == spelling.Fold(moduleName(m.thing.Path))
	if !isItsOwn && m.isMocked() {
		return ItemMocks
	}
	return ItemTests
}
