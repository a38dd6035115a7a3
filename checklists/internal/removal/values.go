package removal

import (
	"slices"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// Most values are ordinary words, so they count beside their owner or its other values.

// carriers names the flag, the fields and the functions that took the values of the thing's type.
func (t *Thing) carriers() []string {
	found := []string{t.Owner}
	for at := range spelling.Occurrences(t.home.text, t.Owner) {
		before := strings.TrimRight(t.home.text[source.LineSpan(t.home.text, at).Start:at], " :?->")
		if strings.HasSuffix(before, ")") {
			before = before[:max(0, strings.LastIndexByte(before, '('))]
		}
		found = append(found, spelling.LastName(before, ""))
	}
	return found
}

func (m mention) isGivenToOldOwner() bool {
	t := m.thing
	if !m.follows("=", " ", `"`, "'") || m.isProduct() {
		return false
	}
	key := spelling.LastName(strings.TrimRight(m.before(), "\"'`=: "), "-")
	if strings.HasPrefix(t.Owner, "--") {
		ours, named := m.program()
		return key == t.Owner && (ours || !named)
	}
	return slices.ContainsFunc(t.carriers(), func(carrier string) bool {
		isGiven := key == carrier && m.zone() != source.Sentence || m.isQuoted() && spelling.Mentions(m.before(), carrier)
		return isGiven && spelling.Distinctive(carrier)
	})
}

// How far a value may stand from its owner's name in a list of values, in lines.
const (
	ownerAbove = 12
	ownerBelow = 6
)

// isListedWithOldValues finds a value in a list of its owner's others.
func (m mention) isListedWithOldValues() bool {
	t := m.thing
	if m.language.IsCode() || m.isProduct() {
		return false
	}
	if m.leadsLine() && m.isQuoted() && spelling.Distinctive(t.Owner) && m.isNear(t.Owner, ownerAbove, ownerBelow) {
		return true
	}
	siblings := t.siblings()
	listed := countShared(siblings, strings.FieldsFunc(m.line(), func(r rune) bool { return strings.ContainsRune(" |,`'\"()[]{}<>", r) }))
	return m.isShownAsCode() && listed >= 2 && (t.life == gone || 2*listed >= len(siblings))
}
