package removal

import (
	"path"
	"strings"

	"devtool/checklists/internal/outline"
	"devtool/internal/git"
)

// stockFiles are names that docs give to their readers' files as much as to the project's.
const stockFiles = "index main app cli config configuration settings setup utils util helpers types constants common test tests conftest " +
	"init mod lib server client api models views routes readme license makefile dockerfile package requirements build install example"

// judgePath judges a file or a folder, by path, import, module name or title.
func (a *analysis) judgePath(t *Thing) (bool, judgement) {
	if t.some(func(m mention) bool { return a.generates(t, m) }) {
		return false, nil
	}
	name, module := t.anchor(), t.Name
	if t.Kind == File {
		module = modulePath(t.Name)
	}
	code := t.Kind == Folder || outline.Detect(t.Name, "").IsCode() && path.Ext(t.Name) != ".go"
	importable, unique := code && !a.hasModule(module), a.ownsName(t)
	return true, func(m mention) certainty {
		switch {
		case m.spelling() != strings.Trim(name, "._"):
			return when(unique && code && m.role() == Doc && m.whole(), possible)
		case strings.HasSuffix(m.path, "ignore"): // ignoring what is not there does no harm
			return when(a.byPath(t, m) == certain, possible)
		case m.followed(`"]`) && path.Base(m.path) == ".gitmodules": // a submodule keeps its first path as its name
			return unrelated
		case importable && m.whole() && (a.byModule(m, module) || unique && m.loads()):
			return certain
		}
		return max(a.byPath(t, m), when(unique, a.byStem(t, m, code)))
	}
}

// generates reports whether a mention shows that the path is written by the build now.
func (a *analysis) generates(t *Thing, m mention) bool {
	if path.Base(m.path) != ".gitignore" {
		return !t.Planned && m.isNew(m.start) && m.role() == Wiring && a.byPath(t, m) == certain
	}
	name := strings.TrimPrefix(t.Name, path.Dir(m.path)+"/")
	if t.Kind == Folder {
		name += "/any"
	}
	return git.NewPathSet([]string{m.wholeLine()}).Has(name)
}

// ownsName reports whether the bare name of a file or a folder can mean nothing else.
func (a *analysis) ownsName(t *Thing) bool {
	name := t.anchor()
	return t.MovedTo == "" && !t.private && distinctive(name) && !a.hasSuffix(name, "") && a.byBase[name+path.Ext(t.Name)] == nil &&
		!t.some(func(m mention) bool {
			return m.spelling() == name && m.whole() && m.runs() && m.outline().ImportAt(m.start) == nil && !m.preceded("/") && !m.loads()
		})
}

// byStem judges a name with neither folder nor extension.
func (a *analysis) byStem(t *Thing, m mention, code bool) certainty {
	if !m.whole() || m.preceded("/") || m.followed("/") || m.language.IsCode() || m.role() != Doc && m.role() != Wiring {
		return unrelated
	}
	shown := m.role() == Doc && m.zone() == outline.Literal && !m.preceded("-") && !m.isKey()
	module := path.Ext(t.Name) == ".py" || m.preceded("`") && m.followed("`") && a.Role(t.Name) == Source
	return surely(code && t.Kind == File && shown && module)
}

// loads reports whether the mention is what a line loads, in a language whose imports we do not read.
func (m mention) loads() bool {
	keyword, _, _ := strings.Cut(strings.TrimSpace(strings.ReplaceAll(m.before(), "(", " ")), " ")
	return m.language == outline.Generic && outline.OneOf(keyword, "require require_relative require_once load include #include import") && m.zone() == outline.String
}

// byModule reports whether the mention is an import of the module, or its dotted name.
func (a *analysis) byModule(m mention, module string) bool {
	if full := a.dotted(module); m.preceded(".") && strings.Contains(full, ".") && !strings.Contains(module, ".") {
		wide := m.widen(".")
		if m.text[wide.start:m.end] == full && !wide.preceded("/") && (!m.language.IsCode() || m.language == outline.Python && !m.binds(full[:strings.IndexByte(full, '.')])) {
			return !a.parentDeclares(module)
		}
	}
	if !m.language.IsCode() || !m.preceded("/") && m.language != outline.Python && m.language != outline.Rust {
		return false
	}
	for _, imported := range m.outline().Imports {
		if imported.Span.Has(m.start) && a.imports(m.document, imported, module) {
			return !a.parentDeclares(module)
		}
	}
	return m.language == outline.Script && m.zone() == outline.String && m.mocks() && a.resolves(m.document, m.outline().StringAt(m.start), module)
}

// parentDeclares reports whether a module has become a name inside its package.
func (a *analysis) parentDeclares(module string) bool {
	for _, parent := range []string{"/__init__.py", "/mod.rs", "/lib.rs", "/main.rs", ".rs"} {
		if e := a.edited[path.Dir(module)+parent]; e != nil && e.after != nil && (e.after.declares(path.Base(module)) && !strings.Contains(e.after.text, "import "+path.Base(module)) ||
			strings.Contains(e.after.text, "mod "+path.Base(module)+" {")) {
			return true
		}
	}
	return false
}

// byPath judges the path that a mention is part of.
func (a *analysis) byPath(t *Thing, m mention) certainty {
	wide := m.widen("/.-@~")
	written := strings.TrimRight(wide.spelling(), ".-")
	if t.Kind == Folder { // leave out what lies below it, or a Go symbol
		if rest := m.text[m.end:max(m.end, wide.start+len(written))]; rest != "" && rest[0] != '/' && (rest[0] != '.' || !outline.Capitalized(rest[1:])) {
			return unrelated
		}
		written = m.text[wide.start:m.end]
	}
	target := t.Name
	if t.Kind == File && path.Base(written) != path.Base(target) {
		if target = withoutExtension(target); !outline.Detect(t.Name, "").IsProse() || a.hasModule(target) || !m.language.IsProse() && m.role() != Doc {
			return unrelated
		}
		written = strings.TrimSuffix(strings.TrimSuffix(written, "/"), ".html") // a page, as its site links to it
		contents := m.language == outline.RST && strings.TrimSpace(m.wholeLine()) == written
		if !strings.Contains(written, "/") && !contents && !m.preceded(":doc:`") && !m.preceded("](") {
			return unrelated
		}
	}
	if path.Base(written) != path.Base(target) {
		return unrelated
	}
	if !strings.Contains(written, "/") {
		return a.byFileName(t, m, target)
	}
	c := a.byLocation(m, wide, written, target)
	if m.language.IsCode() && m.role() != Source && m.zone() != outline.Comment && m.outline().ImportAt(m.start) == nil || t.private && m.role() == Doc && written != target {
		return min(c, possible) // tests make up paths
	}
	return c
}

// byLocation judges a path with folders in it.
func (a *analysis) byLocation(m, wide mention, written, target string) certainty {
	relative, clean := path.Join(path.Dir(m.path), written), strings.TrimLeft(path.Clean(written), "./")
	if strings.HasPrefix(target, ".") {
		clean = strings.TrimPrefix(path.Clean(written), "/")
	}
	prefix, below := strings.CutSuffix(written, "/"+target)
	switch {
	case a.exists(relative) || a.exists(clean):
		return unrelated
	case relative == target && written[0] != '/', a.project.modules != nil && a.project.goPackage(written, target):
		return surely(strings.Contains(clean, "/") || !m.proseExample() || distinctive(moduleName(target)))
	case strings.HasPrefix(written, "//"): // a link counts if it is to this project's moving tip
		parts := strings.Split(prefix, "/")
		return when(below && len(parts) > 4 && outline.OneOf(parts[len(parts)-1], "main master HEAD trunk develop") && a.project.isCalled(parts[4]), certain)
	case below && (wide.preceded("$") || wide.preceded("}") || wide.preceded(")")) && !strings.Contains(prefix, "/"):
		return surely(strings.Contains(target, "/") || distinctive(moduleName(target)))
	case !strings.HasSuffix("/"+target, "/"+clean) || a.hasSuffix(clean, ""):
		return unrelated
	case m.language.IsCode() && written[0] == '.':
		return when(m.zone() == outline.Comment, possible)
	case clean == target && m.role() == Wiring && written[0] != '/':
		return certain
	}
	return when(strings.Contains(clean, "/"), surely(clean == target && !outline.OneOf(outline.Fold(moduleName(target)), stockFiles) || distinctive(moduleName(target))))
}

func (m mention) proseExample() bool { return m.language.IsProse() && m.proseAt(m.start).example }

// byFileName judges a name without a folder.
func (a *analysis) byFileName(t *Thing, m mention, target string) certainty {
	base, name := path.Base(target), moduleName(target)
	beside := path.Join(path.Dir(m.path), base) == target
	switch {
	case t.Kind == Folder:
		return when(m.followed("/") && a.byBase[base] == nil && !t.private && (m.role() == Doc || m.role() == Wiring) && !m.widen("/.-").preceded(":"),
			surely(distinctive(base) || hasAny(m.before(), "── ")))
	case beside && (m.preceded("](") || target != t.Name):
		return certain
	case a.byBase[base] != nil || target != t.Name || !strings.Contains(base, ".") && !distinctive(base):
		return unrelated
	case m.role() == Wiring && (beside || target == base) && m.zone() != outline.Comment:
		return certain
	case t.private || outline.OneOf(outline.Fold(name), stockFiles) || base[0] == '.' || hasAny(base, ".config.", "lock") || path.Base(withoutExtension(base)) != name:
		return when(hasAny(m.before(), "── ") && !t.private, possible)
	case m.language.IsCode() && m.zone() != outline.Comment || m.role() == Sample:
		return when(distinctive(name), possible)
	}
	language := outline.Detect(base, "")
	return surely(!language.IsData() && language != outline.Other && (distinctive(name) || language.IsCode() && m.role() == Doc) || beside && distinctive(name))
}
