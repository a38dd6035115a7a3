package removal

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/languages"
	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// leadsTo reports whether a module, as the file writes it in an import, is the one at the path.
func (m mention) leadsTo(from, module string) bool {
	return slices.ContainsFunc(m.run.project.locate(m.document, from), func(location string) bool {
		return location != "" && standsFor(location, module)
	})
}

// resolves reports whether an import finds something in the project after the change.
func (m mention) resolves(from string) bool {
	return slices.ContainsFunc(m.run.project.locate(m.document, from), func(location string) bool { return m.run.head.find(location) != nil })
}

func (m mention) importsOldModule() bool {
	if !m.language.IsCode() {
		return false
	}
	for imported := range m.outline().ImportsAt(m.start) {
		at := strings.LastIndex(imported.From, m.thing.word())
		needsExtension := m.thing.Kind == File && !languages.Detect(m.thing.Name, "").IsCode()
		if at < 0 || needsExtension && path.Ext(imported.From) != path.Ext(m.thing.Name) {
			continue
		}
		for _, from := range []string{imported.From, imported.From[:at+len(m.thing.word())]} { // or a module below it
			if m.leadsTo(from, m.thing.Name) && !m.resolves(from) && !m.resolves(imported.From) {
				return true
			}
		}
	}
	mocked := m.outline().TokenAt(m.start).Content()
	isMockedModule := strings.Contains(mocked, "/") && m.isInTest() && m.isMocked()
	return isMockedModule && m.leadsTo(mocked, m.thing.Name) && !m.resolves(mocked)
}

// dottedName is the qualified name that ends at the mention, with slashes for its separators.
func (m mention) dottedName() string {
	written := spelling.LastName(m.text[max(0, m.start-300):m.end], `.:\`)
	return strings.Trim(strings.NewReplacer("::", "/", ".", "/", `\`, "/").Replace(written), "/:")
}

// isDottedModule finds a.b.c for the file a/b/c.py, outside the imports.
func (m mention) isDottedModule() bool {
	t := m.thing
	if !m.follows(".", `\`) || t.home == nil || t.home.language.Locate == nil {
		return false
	}
	name := m.dottedName()
	top, _, _ := strings.Cut(name, "/")
	isPackage := m.run.project.isCalled(top) || strings.Count(name, "/") > 1
	isAVariable := m.zone() == source.Code && (m.language != t.home.language || m.binds(top))
	if !isPackage || isAVariable || m.widen(".").follows("/") {
		return false
	}
	return standsFor(source.Anywhere+name, t.Name) && m.run.head.find(source.Anywhere+name) == nil && t.home.language.Name != "JavaScript"
}

// isTakenFromOldModule reports whether a mention resolves to the module that a symbol has left.
func (m mention) isTakenFromOldModule() bool {
	t := m.thing
	home := t.home.scope()
	if home == "" {
		return false
	}
	return (m.isSpelledWithModule(home) || m.isImportedFrom(home)) && !t.homeNow.importsEverything() && m.run.head.find(home+"/"+t.Name) == nil
}

func (m mention) isImportedFrom(home string) bool {
	t := m.thing
	mayImportIt := strings.Contains(m.text, path.Base(home)) || strings.HasPrefix(m.path, home)
	if !mayImportIt || m.language != t.home.language || m.zone() != source.Code {
		return false
	}
	qualifier, qualified := m.qualifier()
	isUse := !qualified && !m.outline().InImport(m.start)
	return slices.ContainsFunc(m.outline().Imports, func(imported source.Import) bool {
		byName := imported.Name == t.Name && (imported.Span.Has(m.start) || isUse && imported.Local == t.Name)
		byModule := imported.Name == "" && qualifier != "" && imported.Local == qualifier && !m.isShadowed(qualifier)
		return (byName || byModule) && m.leadsTo(imported.From, home) && !m.hasMoved(m.run.project.locate(m.document, imported.From)...)
	})
}

// hasMoved reports whether a module has a new place under its old name, as when a package goes into src/.
func (m mention) hasMoved(locations ...string) bool {
	isFound := func(location string) bool { return m.run.head.find(location) != nil }
	return m.run.head.find(m.thing.home.scope()) == nil && slices.ContainsFunc(locations, isFound)
}

// importsEverything reports whether the file takes all the names of some module, and so may pass on any.
func (d *document) importsEverything() bool {
	return d != nil && slices.ContainsFunc(d.outline().Imports, func(imported source.Import) bool { return imported.Name == source.AnyName && imported.Public })
}

func (m mention) isShadowed(module string) bool {
	return m.binds(module) && !spelling.HasAny(m.text, module+" = require(", "as "+module)
}

// isSpelledWithModule finds the whole name, as a mock's target, a linker flag or an example has it.
func (m mention) isSpelledWithModule(home string) bool {
	t := m.thing
	if from, ok := strings.CutPrefix(strings.TrimLeft(m.before(), "> "), "from "); ok && m.role() == Doc {
		module, _, isImport := strings.Cut(from, " import ")
		location := source.Anywhere + strings.ReplaceAll(module, ".", "/")
		return isImport && standsFor(location, home) && m.run.project.prefixes(module) && !m.hasMoved(location)
	}
	if !m.follows(path.Base(home)+".") || m.zone() == source.Sentence {
		return false
	}
	slashed := strings.TrimSuffix(spelling.LastName(m.before(), "/.-"), ".")
	if strings.Contains(slashed, "/") {
		return m.run.project.inModule(slashed) == home
	}
	module := path.Dir(m.dottedName())
	isWhole := module == home && strings.Contains(home, "/") || m.run.project.prefixes(module) && standsFor(source.Anywhere+module, home)
	return t.home.language.Name == "Python" && isWhole && !m.binds(module) && !m.hasMoved(source.Anywhere+module)
}

// isAnotherLibrarys reports whether the file takes the name from somewhere that is not the thing's old home.
func (m mention) isAnotherLibrarys() bool {
	t := m.thing
	qualifier, _ := m.qualifier()
	if m.isInURL() && !m.follows("#") {
		return true
	}
	return slices.ContainsFunc(m.outline().Imports, func(imported source.Import) bool {
		if imported.Local == "" || imported.Local != t.Name && imported.Local != qualifier {
			return false
		}
		isOurs := m.resolves(imported.From) || m.run.project.prefixes(imported.From)
		isOurs = isOurs || m.leadsTo(strings.TrimSuffix(imported.From, "."+t.Name), path.Dir(t.Path)) // a class of Java's, in its old package
		return !isOurs && !m.leadsTo(imported.From, t.Path) && !m.leadsTo(imported.From, t.home.scope())
	})
}
