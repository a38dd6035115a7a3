package removal

import (
	"path"
	"strings"

	"devtool/checklists/internal/outline"
)

// setting is a removed key or command id, with what its mentions are judged by.
type setting struct {
	*Thing
	*analysis
	leaf, full  string // the key's last part, and all of it
	fromCode    bool   // it went from code, not from a manifest
	contributed bool   // it went from the manifest that makes it exist
	used        bool   // the product still has some spelling of it
	own         bool   // it is surely the project's, not one that it read of another's
}

// judgeSetting judges a setting's key or a command's id, with or without its prefix.
func (a *analysis) judgeSetting(t *Thing) (bool, judgement) {
	s := setting{Thing: t, analysis: a, leaf: t.anchor(), full: t.Name, fromCode: outline.Detect(t.Path, "").IsCode()}
	if t.Owner != "" && !outline.Capitalized(t.Owner) {
		s.full = t.Owner + "." + t.Name
	}
	s.contributed = path.Base(t.Path) == "package.json"
	shouted := t.Name == strings.ToUpper(t.Name) && distinctive(t.Name)
	s.own = !t.Borrowed || !s.fromCode || shouted || a.project.prefixes(s.full) || t.some(func(m mention) bool {
		_, agrees := s.written(m)
		return agrees && m.role() == Data && m.declaresKind(outline.Setting)
	})
	if !t.some(s.keepsAlive) {
		s.used = !distinctive(s.leaf) || t.some(func(m mention) bool { return m.identifier() && m.runs() })
		return s.own, s.judgeGone
	}
	// The last part lives on. The whole key is gone all the same if nothing spells or declares it.
	declared := s.fromCode && !t.Borrowed
	wholeGone := declared && s.full != s.leaf && !t.some(func(m mention) bool {
		key, agrees := s.written(m)
		return agrees && m.runs() && (key != s.leaf || m.declaresKind(outline.Setting))
	})
	return wholeGone, func(m mention) certainty {
		if key, _ := s.written(m); !declared || m.language.IsCode() || !m.is(s.leaf) {
			return unrelated
		} else if wholeGone && key == s.full {
			return certain
		}
		return when(a.underOwner(t, m) || m.isKey() && a.amongSiblings(t, m), certain)
	}
}

// written is the dotted key up to the mention, and whether that agrees with the removed one.
func (s setting) written(m mention) (key string, agrees bool) {
	key = strings.TrimLeft(m.text[m.widen(".-").start:m.end], ".-")
	if !m.is(s.leaf) {
		return key, false
	}
	if prefix, longer := strings.CutSuffix(key, "."+s.full); longer {
		return key, s.full != s.leaf || !m.language.IsCode() && (distinctive(s.leaf) || s.project.isCalled(prefix))
	}
	return key, strings.HasSuffix("."+s.full, "."+key)
}

// stillRead reports whether old code reads or registers what its manifest no longer has.
func (s setting) stillRead(m mention) bool {
	return s.contributed && !m.isNew(m.start) && m.declaresKind(outline.Setting, outline.CommandID)
}

// keepsAlive reports whether a mention shows that the project still has the key.
func (s setting) keepsAlive(m mention) bool {
	key, agrees := s.written(m)
	switch {
	case m.role() == Data && agrees && !s.fromCode:
		d, ok := m.declaration(s.Kind)
		return ok && (m.path == s.Path && d.Owner == s.Owner || m.isNew(m.start) || s.Borrowed && !d.Borrowed)
	case s.contributed || strings.Contains(s.Name, "."):
		spelled := key != s.leaf || m.quoted() && distinctive(s.leaf)
		return agrees && spelled && m.runs() && m.zone() == outline.String && !s.stillRead(m)
	case !m.identifier() || !m.runs():
		return false
	case m.declaresKind(outline.Setting, outline.Field):
		return true
	case m.quoted() || m.preceded(`"`) || key == s.full && key != s.leaf:
		return m.spelling() == s.leaf || !s.fromCode
	}
	return m.zone() == outline.Code && (s.Borrowed || !s.fromCode)
}

func (s setting) judgeGone(m mention) certainty {
	key, agrees := s.written(m)
	switch {
	case s.fromCode && !s.Borrowed && m.is(s.leaf) && s.underOwner(s.Thing, m):
		return certain
	case !agrees:
		return s.otherSpelling(m)
	case m.runs():
		return when(s.stillRead(m), certain)
	case key != s.leaf && m.zone() != outline.Code:
		return surely(s.own && (m.zone() != outline.Prose || key == s.full))
	case m.language.IsCode(): // a test of a migration needs the old keys
		needed := m.binds(s.leaf) || hasAny(m.text, "Migrat", "migrat")
		return when(distinctive(s.leaf) && (m.zone() != outline.Code || m.isKey()), surely(s.own && !needed))
	case distinctive(s.leaf):
		return surely(s.own && m.role() != Wiring && (m.zone() != outline.Prose || !strings.Contains(s.leaf, "-")))
	case m.isKey() && m.zone() == outline.Literal:
		parent, _ := m.neighbours()
		return when(outline.HasWord(s.Owner+" "+s.full, strings.ToLower(parent)) || s.amongSiblings(s.Thing, m), surely(s.own))
	}
	return when(s.own && m.role() == Doc && m.quoted(), possible)
}

// otherSpelling judges the key in another case, under another prefix, or as a variable of the environment.
func (s setting) otherSpelling(m mention) certainty {
	if !s.own || !distinctive(m.spelling()) || m.language.IsCode() || m.zone() != outline.Literal {
		return unrelated
	}
	if !m.whole() {
		return when(s.project.prefixes(m.widen("").spelling()) && m.preceded("_") && !m.followed("_"), certain)
	}
	return when(m.identifier(), surely(m.role() == Doc && (m.spelling() == s.leaf && s.fromCode || !s.used && m.quoted() || !s.used && m.isFlag(m.spelling()))))
}
