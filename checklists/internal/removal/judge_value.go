package removal

import (
	"slices"
	"strings"

	"devtool/checklists/internal/outline"
)

// judgeValue judges one of the strings that a type, a flag or a setting took.
// Most are ordinary words, so they count beside their owner or its other values.
func (a *analysis) judgeValue(t *Thing) (bool, judgement) {
	exact := func(m mention) bool { return m.spelling() == t.Name && m.whole() }
	declared := t.some(func(m mention) bool {
		if !exact(m) || m.role() != Source && m.role() != Data || m.path != t.Path && !strings.Contains(m.text, strings.TrimPrefix(t.Owner, "--")) {
			return false
		}
		d, ok := m.declaration(outline.Value)
		return ok && (d.Owner == t.Owner || t.orphaned && m.path == t.Path) || m.path == t.Path && m.quoted() && m.isNew(m.start) && m.runs()
	})
	if declared {
		return false, nil
	}
	alive := t.some(func(m mention) bool { return exact(m) && m.quoted() && m.runs() })
	return true, func(m mention) certainty {
		if !exact(m) {
			return unrelated
		}
		key := lastWord(strings.TrimRight(m.before(), "\"'`=: "))
		given := key == t.Owner && strings.HasPrefix(key, "--") && a.ownCommand(m)
		if given || carried(t, m, key) && (!alive || m.role() != Source) {
			return certain
		}
		return looseValue(t, m, key, alive)
	}
}

// carried reports whether the value is given to a field, or returned by a stand-in for a function, of its type.
func carried(t *Thing, m mention, key string) bool {
	return m.quoted() && slices.ContainsFunc(t.carriers, func(name string) bool {
		return distinctive(name) && (key == name || outline.Mentions(m.before(), name) && m.role() != Source)
	})
}

func looseValue(t *Thing, m mention, key string, alive bool) certainty {
	if m.role() == Source {
		return unrelated
	}
	listed, shown := 0, m.role() == Doc && m.zone() == outline.Literal
	for _, sibling := range t.siblings {
		if shown && sibling != t.Name && outline.Mentions(m.wholeLine(), sibling) {
			listed++
		}
	}
	switch {
	case listed >= 2 && (!alive || 2*listed >= len(t.siblings)):
		return certain
	case alive:
		return unrelated
	case key != "" && strings.HasSuffix(t.Owner, key) && !m.language.IsCode() && m.zone() == outline.Literal:
		return surely(distinctive(key))
	case distinctive(t.Name) && (m.quoted() || m.role() == Doc):
		return surely(shown && (m.quoted() || listed > 0) || m.role() == Test && m.mocks())
	}
	return when(listed > 0, possible)
}
