package removal

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/outline"
)

// certainty is how sure we are that a mention means the removed thing.
type certainty uint8

const (
	unrelated certainty = iota
	possible
	certain
)

func when(condition bool, c certainty) certainty {
	if condition {
		return c
	}
	return unrelated
}

// surely is certain if the condition holds, and possible otherwise.
func surely(condition bool) certainty { return max(possible, when(condition, certain)) }

type judgement func(mention) certainty

// weigh decides whether a thing is gone from the project, and how to judge its mentions.
func (a *analysis) weigh(t *Thing) (gone bool, judge judgement) {
	switch t.Kind {
	case File, Folder:
		return a.judgePath(t)
	case Named:
		return a.judgeNamed(t)
	case Import:
		return false, nil
	case outline.Value:
		return a.judgeValue(t)
	case outline.Flag:
		return a.judgeFlag(t)
	case outline.Subcommand:
		return a.judgeSubcommand(t)
	case outline.Task:
		return a.judgeTask(t)
	case outline.Setting, outline.CommandID:
		return a.judgeSetting(t)
	case outline.EnvVar, outline.Program:
		return a.judgeOutside(t)
	case outline.Method, outline.Field, outline.Variant, outline.Parameter:
		return a.judgeMember(t)
	}
	return a.judgeSymbol(t)
}

// judge records a thing's leftovers, and reports whether it is really gone.
func (a *analysis) judge(t *Thing) bool {
	gone, judge := a.weigh(t)
	if judge == nil {
		return gone
	}
	for _, m := range t.mentions {
		c := judge(m)
		if c == unrelated || !t.Planned && m.isNew(m.start) || m.exempt() {
			continue
		}
		// Notes in hidden folders are mostly agents' memory, and fixtures hold whatever was recorded.
		doubtful := m.role() == Doc && strings.HasPrefix(m.path, ".") && !strings.HasPrefix(m.path, ".github/") || m.role() == Sample && !m.language.IsCode()
		a.record(m.leftover(t, m.item(t), c == certain && !doubtful))
	}
	return gone
}

func (m mention) leftover(t *Thing, item string, sure bool) Leftover {
	line := outline.LineSpan(m.text, m.start)
	text := strings.TrimSpace(m.text[line.Start:line.End])
	if m.start-line.Start > 120 {
		text = "…" + strings.ToValidUTF8(m.text[m.start-30:line.End], "")
	}
	return Leftover{Item: item, Path: m.path, Line: m.lineNumber(m.start), Text: text, Certain: sure, Thing: t}
}

// item is the entry of the checklist that a mention falls under.
func (m mention) item(t *Thing) string {
	role, zone := m.role(), m.zone()
	switch {
	case role == Doc, zone == outline.Comment && m.language.IsCode() && role != Test && role != Mock:
		return ItemDocs
	case role == Test || role == Mock || m.language == outline.Rust && m.outline().InTest(m.start):
		dedicated := role == Test && t.Path != "" && outline.Fold(subject(m.path)) == outline.Fold(moduleName(t.Path))
		if _, fake := m.declaration(outline.Method); !dedicated && (m.mocks() || fake) {
			return ItemMocks
		}
		return ItemTests
	case role == Sample && outline.HasWord(path.Dir(m.path), "test tests testdata fixtures snapshots"):
		return ItemTests
	case role == Sample && m.language.IsCode():
		return ItemDocs
	case (role == Data || role == Sample) && !slices.Contains([]outline.Kind{File, Folder, outline.CommandID, outline.Task, outline.Flag}, t.Kind) && keyOf(m.wholeLine()) != "command":
		return ItemSettings
	}
	if _, declared := m.declaration(outline.Function, outline.Type, outline.Method, outline.Constant, outline.Variable, outline.Field); declared && t.Kind == Named {
		return ItemSource
	}
	return ItemWiring
}

// some reports whether any mention of the thing passes the test.
func (t *Thing) some(test func(mention) bool) bool { return slices.ContainsFunc(t.mentions, test) }

// bare judges a name that nothing in the product has any more, where nothing ties it to its old home.
func bare(t *Thing, m mention) certainty {
	name := t.Name
	if !m.is(name) {
		return when(distinctive(m.spelling()) && t.Public && t.Kind.TopLevel() && m.role() == Doc && m.identifier() && m.zone() == outline.Literal && !m.binds(m.spelling()), possible)
	}
	if !distinctive(name) {
		return when(t.Public && len(name) > 3 && m.role() == Doc && m.preceded("`") && (m.followed("`") || m.followed("()`")), possible)
	}
	switch zone := m.zone(); {
	case m.preceded("/") && m.role() != Doc, strings.Contains(m.widen("/.:-#").spelling(), "://") && !m.preceded("#") && !m.preceded("."):
		return unrelated
	case zone == outline.Code:
		return inOtherCode(t, m)
	case zone == outline.String:
		return surely(m.mocks() || m.role() == Source && t.Public && !m.quoted() && (m.followed("(") || m.followed("`")))
	case m.role() == Data || m.role() == Wiring || m.role() == Sample:
		return surely(t.Kind.TopLevel() && !m.isKey() && !m.binds(name) && !strings.Contains(m.wholeLine(), name+"=") && !m.preceded("$") && !m.preceded("${"))
	case zone == outline.Comment:
		return when(!m.binds(name), surely(m.language == outline.Detect(t.Path, "") && (t.Public || path.Dir(m.path) == path.Dir(t.Path))))
	case zone == outline.Literal && m.proseAt(m.start).example && m.binds(name) && (!t.Public || !t.Kind.TopLevel()):
		return unrelated
	}
	// A short capitalised name in a sentence may be a product's.
	return surely(m.zone() != outline.Prose || !outline.Capitalized(name) || len(name) > 10 || strings.Contains(name, "_"))
}

// inOtherCode judges a distinctive name in the code of tests and examples.
func inOtherCode(t *Thing, m mention) certainty {
	qualifier, qualified := m.qualifier()
	if m.language != outline.Detect(t.Path, "") {
		return unrelated
	}
	for _, imported := range m.outline().Imports {
		if imported.Local == t.Name || imported.Name == t.Name || qualified && imported.Local == qualifier && (t.Kind.TopLevel() || m.language == outline.Go) {
			return unrelated // had it come from the old home, it would have been resolved
		}
	}
	if d, ok := m.declaration(outline.Method); ok && t.Kind == outline.Method {
		return when(m.role() == Mock || outline.HasWord(d.Owner, "mock fake stub"), surely(!t.Inherits))
	}
	switch {
	case m.binds(t.Name) || m.declares(t.Name):
		return unrelated
	case m.role() == Sample:
		return possible
	case t.Kind.TopLevel():
		return when(m.isKey() && m.mocks() || !m.isKey() && (!qualified || m.language == outline.Generic), surely(m.language != outline.Go))
	}
	return when(qualified || m.isKey() || m.language == outline.Generic, surely(!t.overrides && (qualified || m.mocks() || m.language == outline.Generic)))
}
