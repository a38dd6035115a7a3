package removal

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// These rules judge a name that nothing in the product has any more, where nothing ties it to its old home.

// isDefinedHere makes an exception for a stand-in, which copies the name, and for a document that shows the real declaration.
func (m mention) isDefinedHere() bool {
	t := m.thing
	switch {
	case m.role() == Doc:
		mayShowIt := t.Public && t.Kind.TopLevel()
		return !mayShowIt && m.outline().Examples.Has(m.start) && m.binds(t.Name)
	case m.role() == Mock && t.Kind.Member():
		return false
	}
	return m.binds(t.Name) || slices.ContainsFunc(m.declarations(t.Name), func(d source.Decl) bool { return d.Name == t.Name && symbols.has(d.Kind) })
}

func (m mention) isInStandIn() bool {
	return !m.thing.private && m.isDistinctive() && m.isInTest() && m.isMocked()
}

func (m mention) isStaleCode() bool {
	t := m.thing
	qualifier, qualified := m.qualifier()
	isUnmistakable := m.isDistinctive() || t.Kind == source.Type && m.run.project.isCalled(qualifier)
	if !isUnmistakable || m.language != t.home.language || m.zone() == source.String || m.zone() == source.Comment {
		return false
	}
	isBesideIt := path.Dir(m.path) == path.Dir(t.Path)
	switch {
	case t.private:
		return t.Kind != source.Variable && !qualified && isBesideIt && m.scope() == t.home.scope()
	case !t.Public && !isBesideIt, m.isKey() && t.Kind != source.Type:
		return false
	case t.Kind.TopLevel():
		return !qualified || m.scope() == "" || m.run.project.isCalled(qualifier)
	}
	mayBeALibrarys := m.language.Compiled && !isBesideIt && !spelling.Mentions(m.text, t.Owner)
	return qualified && !mayBeALibrarys && !m.precedes(" = ")
}

// wordsOfALongName make even a private name known to the whole project.
const wordsOfALongName = 3

func (m mention) isStaleComment() bool {
	t := m.thing
	if t.private || m.zone() != source.Comment {
		return false
	}
	isKnownHere := t.Public || path.Dir(m.path) == path.Dir(t.Path) || len(spelling.Words(t.Name)) >= wordsOfALongName
	return m.isDistinctive() && isKnownHere || m.path == t.Path && spelling.LooksLikeCode(t.Name)
}

// isStaleWriting also finds a type in a build file or a schema.
func (m mention) isStaleWriting() bool {
	t := m.thing
	switch {
	case t.private:
		return false
	case m.role() != Doc:
		return !m.language.IsCode() && t.Kind == source.Type && m.isDistinctive() && !m.isKey()
	case t.Kind == source.Parameter:
		return t.Public && m.isDistinctive()
	case m.isDistinctive():
		return true
	}
	qualifier, _ := m.qualifier()
	isCall := m.precedes("()`", "(`") || m.follows("`.") && m.precedes("(")
	isReference := m.run.project.isCalled(qualifier) || m.follows(":: ") || isCall && !spelling.Everyday(t.Name)
	return t.Public && isReference && m.isShownAsCode()
}

// isStaleLiteral judges a name of which we know only that the product spelled it, and does not now.
func (m mention) isStaleLiteral() bool {
	t := m.thing
	switch {
	case !m.isDistinctive() || m.isInURL() || strings.Contains(t.Name, ".") && !m.run.project.prefixes(t.Name): // a host or a file
		return false
	case m.role() != Doc:
		return path.Dir(m.path) == path.Dir(t.Path) && spelling.LooksLikeCode(t.Name) && m.language.IsCode() && m.zone() == source.Comment
	case spelling.LooksLikeCode(t.Name):
		isShown := m.isShownAsCode() && (t.Kind != source.Assigned || m.isQuoted() || m.isKey())
		return isShown || m.leadsLine() || spelling.Shouted(t.Name) || m.run.project.prefixes(t.Name)
	case spelling.Capitalized(t.Name): // a header
		return false
	}
	isAValue := m.isQuoted() && (t.Kind == source.Value || m.isListedAsBefore())
	return m.isShownAsCode() && (m.isKey() || isAValue)
}

// isListedAsBefore reports whether the line also has a string that stood beside the thing.
func (m mention) isListedAsBefore() bool {
	t := m.thing
	line := source.LineSpan(t.home.text, t.At)
	return slices.ContainsFunc(t.home.outline().Decls, func(d source.Decl) bool {
		return d.Kind == source.Quoted && d.Name != t.Name && line.Has(d.At) && spelling.Mentions(m.line(), d.Name)
	})
}

// isLookalike finds another spelling, or an ordinary word shown as code.
func (m mention) isLookalike() bool {
	standsOut := m.isQuoted() || m.follows("--") || m.isExact() && m.isDistinctive()
	return standsOut && m.role() == Doc && m.thing.Public && !m.thing.private
}
