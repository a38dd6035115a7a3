package removal

import (
	"slices"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// With no types to go by, these rules tie a member to its old owner by what stands beside it.

// isMemberOfOldOwner finds Type.member, and a member of a variable that was made as that type.
func (m mention) isMemberOfOldOwner() bool {
	t := m.thing
	qualifier, qualified := m.qualifier()
	switch {
	case !qualified || !spelling.Capitalized(t.Owner):
		return false
	case qualifier != t.Owner:
		return t.life == gone && m.isOnOldOwner()
	case t.life == elsewhere && t.ownerInherits():
		return false
	case m.zone() != source.Code:
		return t.life == gone || t.homeNow != nil
	}
	mayBeAField := t.life == elsewhere && m.follows("."+t.Owner+".") // that is called like the type
	return !mayBeAField && m.isOnOldOwner()
}

// isOnOldOwner reports whether code takes the member from a value of its old type.
func (m mention) isOnOldOwner() bool {
	t := m.thing
	qualifier, _ := m.qualifier()
	switch {
	case qualifier == "" || m.language != t.home.language || m.zone() != source.Code || m.isAnotherLibrarys():
		return false
	case qualifier == t.Owner:
		return !t.ownerInherits() || m.isDistinctive()
	case !m.isDistinctive():
		return false
	case spelling.OneOf(qualifier, "self this"):
		return m.path == t.Path && !t.ownerInherits() && !m.precedes(" = ")
	}
	return spelling.HasAny(m.text, qualifier+" = "+t.Owner+"(", qualifier+" = "+t.Owner+".new", qualifier+" = new "+t.Owner+"(",
		qualifier+" := New"+t.Owner+"(", qualifier+" := "+t.Owner+"{", qualifier+" := &"+t.Owner+"{")
}

func (m mention) isArgumentOfOldFunction() bool {
	t := m.thing
	isUnmistakable := t.Public && (spelling.Distinctive(t.Owner) || spelling.Capitalized(t.Owner))
	if !isUnmistakable || m.role() == Source || t.homeNow.declarations(t.Owner) == nil {
		return false
	}
	isArgument := m.role() == Doc && m.isQuoted() && spelling.Mentions(m.line(), t.Owner)
	if m.isKey() {
		callee, _ := m.surroundings()
		isArgument = callee == t.Owner && !m.isBinding()
	}
	return isArgument && !t.isDeclaredFor(t.Owner)
}

// isDeclaredFor reports whether the product has the name on an owner with this word in its own name.
func (t *Thing) isDeclaredFor(word string) bool {
	return slices.ContainsFunc(t.mentions, func(m mention) bool {
		return m.isWhole() && m.role() == Source && m.declaresHere(func(d source.Decl) bool { return d.Owner == word || spelling.HasWord(d.Owner, word) })
	})
}

// isUnderOldParent finds a name below a word of its owner, as `server.port` is for ServerOptions.
func (m mention) isUnderOldParent() bool {
	t := m.thing
	isSample := m.language.Form == source.Data && !spelling.HasWord(m.path, "schema")
	if m.language.IsCode() || !t.Public || t.Borrowed {
		return false
	}
	if m.role() != Doc && !isSample {
		return false
	}
	parent, _ := m.qualifier()
	if parent == "" && t.Kind == source.Setting && m.isKey() {
		parent, _ = m.surroundings()
	}
	parent = strings.ToLower(parent)
	if parent == "" || parent != headWord(t.Owner) || m.run.project.isCalled(parent) {
		return false
	}
	wasAnOption := t.Kind == source.Setting || !strings.HasSuffix(strings.ToLower(t.Owner), parent)
	isUnmistakable := t.life == gone || (wasAnOption || m.isDistinctive()) && !t.ownerInherits()
	return isUnmistakable && m.zone() == source.Literal && !m.isInURL() && !t.isDeclaredFor(parent)
}

// headWord is what a type or a key is about: its last word, short of one such as Options.
func headWord(name string) string {
	for _, word := range slices.Backward(spelling.Words(name)) {
		if !source.HoldsSettings(word) && !spelling.OneOf(word, "options opts impl interface") {
			return word
		}
	}
	return name
}

// minSiblings is how many of an object's other keys must be the old owner's. Three in four must be, too.
const minSiblings = 3

// isAmongOldSiblings finds a key in an object that has the old owner's shape, where no surviving owner fits as well.
func (m mention) isAmongOldSiblings() bool {
	t := m.thing
	wasAKey := t.Kind != source.Method && t.Owner != "" && !t.Borrowed
	if !wasAKey || !m.isKey() || len(t.siblings()) < minSiblings {
		return false
	}
	if m.isProduct() || m.language.Compiled {
		return false
	}
	_, keys := m.surroundings()
	fit := countShared(keys, t.siblings())
	if fit < minSiblings || 4*fit < 3*len(keys) || m.zone() == source.Comment || m.zone() == source.Sentence {
		return false
	}
	return !slices.ContainsFunc(t.mentions, func(other mention) bool {
		return (other.isInForce() || other.document == m.document) && other.declaresHere(func(d source.Decl) bool {
			return !d.Borrowed && !d.Kind.General() && countShared(keys, other.siblings(d)) >= fit-1
		})
	})
}
