package removal

import (
	"path"
	"slices"
	"strings"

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
		return m.is(t.Name) && (m.runs() && (m.zone() == outline.Code || m.quoted()) && !a.reaches(t, m) && !dangling(t, m) || !m.language.IsCode() && m.role() == Wiring && m.followed("()"))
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
	if qualified && qualifier == path.Base(home) && a.spelledOut(t, m) {
		return !outline.OneOf("."+t.Name, moduleExtensions) && !a.hasModule(home+"/"+t.Name)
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

// spelledOut reports whether the mention carries its module's whole name, as a mock's target or a linker flag does.
func (a *analysis) spelledOut(t *Thing, m mention) bool {
	home, full := scope(t.Path), strings.TrimLeft(m.widen("/.-").spelling(), "-")
	full = full[:max(0, strings.LastIndex(full, "."+t.Name))]
	switch outline.Detect(t.Path, "") {
	case outline.Go:
		return strings.Contains(full, "/") && a.project.goPackage(full, home)
	case outline.Python:
		return (full == a.dotted(home) || full == strings.ReplaceAll(home, "/", ".")) && !m.binds(full) &&
			(strings.Contains(full, ".") || a.project.isCalled(full) && m.zone() == outline.Literal)
	}
	return false
}

// dangling reports whether old code uses a name that has no source in sight:
// the file neither declares it nor imports it, and did not before.
func dangling(t *Thing, m mention) bool {
	if !distinctive(t.Name) || m.language == outline.Go || m.language == outline.Rust || m.language != outline.Detect(t.Path, "") ||
		m.changed || m.zone() != outline.Code || m.binds(t.Name) || m.declares(t.Name) {
		return false
	}
	qualifier, qualified := m.qualifier()
	if m.language != outline.Generic {
		return t.Kind.TopLevel() && t.Public && !qualified && !m.isKey() &&
			!slices.ContainsFunc(m.outline().Imports, func(i outline.Import) bool { return i.Local == t.Name || i.Name == t.Name || i.Name == outline.AnyName })
	}
	if t.Kind.Member() {
		return !t.overrides && outline.Mentions(m.text, t.Owner)
	}
	return !qualified || outline.Mentions(strings.ToLower(t.Path), strings.ToLower(qualifier))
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
