package removal

import (
	"path"
	"slices"
	"strings"
	"sync"

	"devtool/checklists/internal/outline"
)

// judgeMember judges a method, a field, an enum member or a parameter. With no
// types to go by, a name that the product still uses counts only beside its old owner.
func (a *analysis) judgeMember(t *Thing) (bool, judgement) {
	alive := t.Borrowed || t.some(func(m mention) bool { return m.is(t.Name) && m.language.IsCode() && a.keepsMember(t, m) })
	kept := sync.OnceValue(func() bool { return a.ownerHas(t) })
	return !alive, func(m mention) certainty {
		if t.Borrowed || !m.is(t.Name) {
			return unrelated
		}
		if c := a.besideOwner(t, m, alive, kept); c != unrelated {
			return c
		}
		switch {
		case alive: // an option may keep its section after it is only passed on to a library
			titled := t.Kind == outline.Field && t.Public && distinctive(t.Name) && m.language.IsProse() && m.preceded("# `")
			return when(titled && !t.some(func(other mention) bool { return other.runs() && other.declares(t.Name) }), certain)
		case t.Kind == outline.Parameter && (m.role() != Doc || !t.Public):
			return unrelated
		case m.language == outline.Go && m.zone() == outline.Code && m.role() != Mock && !a.seesOwner(t, m):
			return min(possible, bare(t, m))
		}
		return bare(t, m)
	}
}

// keepsMember reports whether code shows that some type still has a member of this name.
func (a *analysis) keepsMember(t *Thing, m mention) bool {
	if m.role() == Test && distinctive(t.Name) { // a shared suite may have its own
		d, ok := m.declaration(t.Kind)
		return ok && !t.Inherits && !outline.HasWord(d.Owner, "mock fake stub")
	}
	if !m.runs() || m.zone() != outline.Code && !m.quoted() {
		return false
	}
	return m.isNew(m.start) || !a.onOwner(t, m) && !dangling(t, m)
}

// besideOwner judges a mention that its surroundings tie to the member's old owner.
func (a *analysis) besideOwner(t *Thing, m mention, alive bool, kept func() bool) certainty {
	qualifier, _ := m.qualifier()
	switch named := qualifier == t.Owner && t.Kind != outline.Parameter; {
	case t.Owner == "":
		return unrelated
	case named && outline.Capitalized(t.Owner) && m.zone() != outline.Code:
		return when(!kept(), surely(!alive || !t.Inherits))
	case (!alive || named && t.Kind == outline.Variant && !kept()) && a.onOwner(t, m):
		return certain
	case t.Kind != outline.Parameter && t.Public && a.underOwner(t, m):
		return certain
	}
	return when(t.Kind != outline.Method && m.isKey() && a.amongSiblings(t, m), certain)
}

// underOwner reports whether a document writes the name below a word of its owner,
// as in `server.port` for ServerOptions, and no owner with that word has it now.
func (a *analysis) underOwner(t *Thing, m mention) bool {
	if !m.language.IsProse() || t.orphaned && !distinctive(t.Name) {
		return false
	}
	word, _ := m.qualifier()
	if word == "" && t.Kind == outline.Setting && m.isKey() {
		word, _ = m.neighbours()
	}
	if word = strings.ToLower(word); !outline.HasWord(t.Owner, word) || outline.OneOf(word, "config options settings") || a.project.isCalled(word) ||
		m.zone() != outline.Literal && !strings.HasPrefix(m.before(), "#") {
		return false
	}
	// An inherited member outlives its override, so it must be gone from every type.
	return !t.some(func(other mention) bool {
		if !other.is(t.anchor()) || other.role() != Source || !t.Inherits && !strings.Contains(strings.ToLower(other.text), word) {
			return false
		}
		d, ok := other.declaration(outline.Field, outline.Method, outline.Setting)
		return ok && (outline.HasWord(d.Owner, word) || t.Inherits && (t.Kind == outline.Method || other.isNew(other.start)))
	}) && !t.overrides
}

// ownerHas reports whether some type with the owner's name still has the member.
func (a *analysis) ownerHas(t *Thing) bool {
	return t.some(func(m mention) bool {
		return m.is(t.Name) && m.language.IsCode() && strings.Contains(m.text, t.Owner) &&
			slices.ContainsFunc(m.outline().Decls, func(d outline.Decl) bool { return d.Name == t.Name && d.Owner == t.Owner })
	})
}

// onOwner reports whether code takes the member from a value of its old type.
func (a *analysis) onOwner(t *Thing, m mention) bool {
	qualifier, qualified := m.qualifier()
	if t.Inherits || !qualified || qualifier == "" || m.language != outline.Go && !strings.Contains(m.text, t.Owner) || t.Kind == outline.Parameter || m.language != outline.Detect(t.Path, "") || m.zone() != outline.Code {
		return false
	}
	switch {
	case qualifier == t.Owner:
		return a.seesOwner(t, m)
	case outline.OneOf(qualifier, "self this Self"):
		return m.path == t.Path && distinctive(t.Name) && !m.followed(" = ")
	case m.language == outline.Go && !t.Public:
		return path.Dir(m.path) == path.Dir(t.Path) && distinctive(t.Name) && !m.binds(t.Name)
	}
	for _, constructor := range []string{t.Owner, "New" + t.Owner} {
		for at := range outline.Occurrences(m.text, constructor) {
			before := strings.TrimSuffix(strings.TrimRight(m.text[outline.LineSpan(m.text, at).Start:at], " *&"), "new")
			if strings.HasSuffix(before, ".") {
				before = strings.TrimSuffix(before, lastWord(before[:len(before)-1])+".")
			}
			if lastWord(strings.TrimRight(before, " :=*&")) == qualifier && !m.preceded("."+qualifier+".") && !strings.HasPrefix(m.text[at:], constructor+".") {
				return a.seesOwner(t, m)
			}
		}
	}
	return false
}

// seesOwner reports whether the owner's name, in this file, can mean the project's type.
func (a *analysis) seesOwner(t *Thing, m mention) bool {
	return m.scope == scope(t.Path) || slices.ContainsFunc(m.outline().Imports, func(i outline.Import) bool {
		first, _, _ := strings.Cut(strings.ReplaceAll(i.From, "::", "."), ".")
		return a.imports(m.document, i, scope(t.Path)) || (i.Local == t.Owner || i.Name == outline.AnyName) && (first == "" || outline.OneOf(first, "crate super") || a.project.isCalled(first))
	})
}

// amongSiblings reports whether a key stands in an object that has the old
// owner's name or shape, and no surviving owner fits that object as well.
func (a *analysis) amongSiblings(t *Thing, m mention) bool {
	if t.Kind != outline.Parameter && len(t.siblings) < 3 {
		return false
	}
	if role := m.role(); role == Source || role == Wiring || role == Sample || m.zone() == outline.Comment || m.zone() == outline.Prose {
		return false
	}
	parent, keys := m.neighbours()
	if t.Kind == outline.Parameter {
		return parent == t.Owner && t.Public && !t.orphaned && (distinctive(parent) || outline.Capitalized(parent)) && !a.ownerHas(t) && !outline.Mentions(m.before(), "def")
	}
	shared := func(names []string) (n int) {
		for _, key := range keys {
			if key != m.spelling() && slices.Contains(names, key) {
				n++
			}
		}
		return n
	}
	fit := shared(t.siblings)
	if fit < 2 || fit == 2 && !distinctive(t.Name) || 4*fit < 3*len(keys) || m.language == outline.Go && parent != t.Owner {
		return false
	}
	return !t.some(func(other mention) bool {
		if !other.is(t.anchor()) || other.role() != Source && other.role() != Data && other.document != m.document {
			return false
		}
		d, ok := other.declaration(outline.Field, outline.Setting, outline.Parameter)
		var names []string
		for _, sibling := range other.outline().Decls {
			if ok && sibling.Owner == d.Owner {
				names = append(names, sibling.Name)
			}
		}
		return ok && !d.Borrowed && shared(names) >= fit-1
	})
}
