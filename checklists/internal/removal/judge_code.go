package removal

import (
	"path"
	"slices"
	"strings"
	"sync"

	"devtool/checklists/internal/outline"
)

// judgeSymbol judges a module's function, type or variable. A reference that
// resolves to the old home always counts; the bare name only when it is gone everywhere.
func (a *analysis) judgeSymbol(t *Thing) (bool, judgement) {
	home := scope(t.Path)
	stillThere := t.some(func(m mention) bool {
		return m.scope == home && m.is(t.Name) && m.language.IsCode() &&
			slices.ContainsFunc(m.outline().Decls, func(d outline.Decl) bool { return d.Name == t.Name && d.Kind.TopLevel() })
	})
	if stillThere {
		return false, nil
	}
	// The definition behind an export is a thing of its own, or somebody else's.
	alive := t.private || t.MovedTo != "" || t.Kind == outline.Export || t.some(func(m mention) bool {
		return m.is(t.Name) && (m.runs() && (m.zone() == outline.Code || m.quoted()) && !a.reaches(t, m) || !m.language.IsCode() && m.role() == Wiring && m.followed("()"))
	})
	return !alive, func(m mention) certainty {
		switch {
		case m.is(t.Name) && a.reaches(t, m):
			return certain
		case alive:
			return unrelated
		case m.is(t.Name) && m.language.IsProse() && t.Public:
			if qualifier, _ := m.qualifier(); m.directive() && qualifier == "" || a.project.isCalled(qualifier) && m.zone() == outline.Literal && !m.preceded("/"+qualifier+".") {
				return certain
			}
		}
		if qualifier, _ := m.qualifier(); qualifier != "" && !m.mocks() && !a.project.isCalled(qualifier) && !outline.Mentions(t.Path, qualifier) {
			return min(possible, bare(t, m))
		}
		return bare(t, m)
	}
}

// reaches reports whether a mention resolves to the module that a symbol has left.
func (a *analysis) reaches(t *Thing, m mention) bool {
	home, language := scope(t.Path), outline.Detect(t.Path, "")
	qualifier, qualified := m.qualifier()
	if qualified && qualifier == path.Base(home) { // spelled out, as in a mock's target or a linker flag
		full := strings.TrimLeft(m.widen("/.-").spelling(), "-")
		full = full[:max(0, strings.LastIndex(full, "."+t.Name))]
		if language == outline.Python && full == a.dotted(home) && !m.binds(full) && (strings.Contains(full, ".") || a.project.isCalled(full) && m.zone() == outline.Literal && !m.preceded("/")) ||
			language == outline.Go && strings.Contains(full, "/") && a.project.goPackage(full, home) {
			return !outline.OneOf("."+t.Name, moduleExtensions) && !a.hasModule(home+"/"+t.Name)
		}
	}
	if m.language.IsProse() && language == outline.Python {
		return strings.HasPrefix(strings.TrimLeft(m.before(), "> "), "from "+a.dotted(home)+" import ") && !a.hasModule(home+"/"+t.Name)
	}
	if m.language != language || language == outline.Shell || m.scope != home && !strings.Contains(m.text, path.Base(home)) && !strings.HasPrefix(m.path, home) || m.zone() != outline.Code {
		return false
	}
	for _, imported := range m.outline().Imports {
		switch {
		case qualified && imported.Local == qualifier:
			return (imported.Name == "" || language != outline.Script) && a.takesWhole(m.document, imported, home) && !m.binds(qualifier) && !a.hasModule(home+"/"+t.Name)
		case !qualified && imported.Name == t.Name && (imported.Local == t.Name || imported.Span.Has(m.start)):
			return a.resolves(m.document, imported.From, home) && !a.hasModule(home+"/"+t.Name)
		}
	}
	if m.isKey() {
		return slices.ContainsFunc(m.outline().Calls(m.start), func(c outline.Call) bool {
			return outline.HasWord(c.Name, "mock") && c.First != "" && a.resolves(m.document, c.First, home) && outline.Indent(m.wholeLine()) <= 4
		})
	}
	return !qualified && m.scope == home && a.unbound(t, m)
}

// takesWhole reports whether the import's local name stands for the module itself.
func (a *analysis) takesWhole(d *document, imported outline.Import, module string) bool {
	from := imported.From
	switch {
	case imported.Name == "":
	case d.language == outline.Rust:
		from += "::" + imported.Name
	default:
		from = strings.TrimSuffix(from, ".") + "." + imported.Name
	}
	return a.resolves(d, from, module)
}

// unbound reports whether a bare name in its old module now refers to nothing.
func (a *analysis) unbound(t *Thing, m mention) bool {
	const builtins = "min max clear any fetch open range filter input print format type map set list error string len copy new delete close"
	wildcard := slices.ContainsFunc(m.outline().Imports, func(i outline.Import) bool { return i.Name == outline.AnyName })
	return t.Kind != outline.Export && (distinctive(t.Name) || m.followed("(") && !outline.OneOf(t.Name, builtins) && m.language == outline.Go) &&
		!wildcard && !m.binds(t.Name) && !m.declares(t.Name) && !t.some(func(other mention) bool { return other.isNew(other.start) && other.is(t.Name) && other.runs() })
}

// judgeMember judges a method, a field, an enum member or a parameter.
func (a *analysis) judgeMember(t *Thing) (bool, judgement) {
	reached := func(m mention) bool { return !t.Inherits && a.onOwner(t, m) }
	alive := t.Borrowed || t.some(func(m mention) bool {
		if !m.is(t.Name) || !m.language.IsCode() {
			return false
		}
		if m.role() == Test && distinctive(t.Name) { // a shared suite may have its own
			d, ok := m.declaration(t.Kind)
			return ok && !t.Inherits && !outline.HasWord(d.Owner, "mock fake stub")
		}
		return m.runs() && (m.zone() == outline.Code || m.quoted()) && (m.isNew(m.start) || !reached(m))
	})
	kept := sync.OnceValue(func() bool { return a.ownerHas(t) })
	return !alive, func(m mention) certainty {
		if m.is(t.Name) && t.Owner != "" {
			qualifier, _ := m.qualifier()
			switch {
			case qualifier == t.Owner && t.Kind != outline.Parameter && !t.Borrowed && outline.Capitalized(t.Owner) && m.zone() != outline.Code:
				return when(!kept(), surely(!alive || !t.Inherits))
			case (!alive || qualifier == t.Owner && t.Kind == outline.Variant && !kept()) && reached(m):
				return certain
			case t.Kind != outline.Parameter && t.Public && !t.Borrowed && a.underOwner(t, m),
				t.Kind != outline.Method && !t.Borrowed && m.isKey() && a.amongSiblings(t, m):
				return certain
			}
		}
		if alive || t.Kind == outline.Parameter && (m.role() != Doc || !t.Public) {
			return unrelated
		}
		return bare(t, m)
	}
}

// underOwner reports whether a document writes the name below a word of its owner,
// as in `server.port` for ServerOptions, and no owner with that word has it now.
func (a *analysis) underOwner(t *Thing, m mention) bool {
	if !m.language.IsProse() {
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
	if !qualified || qualifier == "" || t.Kind == outline.Parameter || m.language != outline.Detect(t.Path, "") || m.zone() != outline.Code {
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
		return parent == t.Owner && t.Public && (distinctive(parent) || outline.Capitalized(parent)) && !a.ownerHas(t) && !outline.Mentions(m.before(), "def")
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
	if fit < 3 && !(fit == 2 && distinctive(t.Name)) || 4*fit < 3*len(keys) || m.language == outline.Go && parent != t.Owner {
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

// judgeValue judges one of the strings that a type, a flag or a setting took.
func (a *analysis) judgeValue(t *Thing) (bool, judgement) {
	exact := func(m mention) bool { return m.spelling() == t.Name && m.whole() }
	declared := t.some(func(m mention) bool {
		if !exact(m) || m.role() != Source && m.role() != Data {
			return false
		}
		d, ok := m.declaration(outline.Value)
		return ok && d.Owner == t.Owner || m.quoted() && m.isNew(m.start) && m.runs() && m.path == t.Path
	})
	if declared {
		return false, nil
	}
	alive := t.some(func(m mention) bool { return exact(m) && m.quoted() && m.runs() })
	return true, func(m mention) certainty {
		if !exact(m) {
			return unrelated
		}
		key, listed := lastWord(strings.TrimRight(m.before(), "\"'`=: ")), 0
		for _, sibling := range t.siblings {
			if sibling != t.Name && outline.Mentions(m.wholeLine(), sibling) {
				listed++
			}
		}
		carried := m.quoted() && slices.ContainsFunc(t.carriers, func(name string) bool {
			return distinctive(name) && (outline.Mentions(m.before(), name) && m.role() != Source || key == name)
		})
		switch {
		case key == t.Owner && strings.HasPrefix(key, "--") && a.ownCommand(m), carried && !(alive && m.role() == Source):
			return certain
		case m.role() == Doc && m.zone() == outline.Literal && listed >= 2 && (!alive || 2*listed >= len(t.siblings)):
			return certain
		case alive || m.role() == Source:
			return unrelated
		case key != "" && strings.HasSuffix(t.Owner, key) && !m.language.IsCode() && m.zone() == outline.Literal:
			return surely(distinctive(key))
		case distinctive(t.Name) && (m.quoted() || m.role() == Doc):
			return surely(m.role() == Doc && m.zone() == outline.Literal && (m.quoted() || listed > 0) || m.role() == Test && m.mocks())
		}
		return when(m.role() == Doc && listed > 0 && m.zone() == outline.Literal, possible)
	}
}
