package removal

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// stockFiles are names that docs give to their readers' files as much as to the project's.
const stockFiles = "index main app cli config configuration settings setup utils util helpers types constants common test tests conftest " +
	"init mod lib server client api models views routes readme license makefile dockerfile package requirements build install example " +
	"src bin docs scripts examples dist public assets templates static env gitignore pyproject tsconfig gemfile cargo go composer"

func (t *Thing) hasStockName() bool { return spelling.OneOf(spelling.Fold(stem(t.Name)), stockFiles) }

// hasStockPath reports whether the whole path might be any project's, as src/index.js might.
func (t *Thing) hasStockPath() bool { return t.hasStockName() && strings.Count(t.Name, "/") <= 1 }

// writtenPath is the path that ends at the thing's name, or "" when the mention goes on as another name.
func (m mention) writtenPath() string {
	t := m.thing
	wide := m.widen(`/\.-@~`)
	rest := strings.TrimRight(m.text[m.end:wide.end], `.-\`)
	written := strings.ReplaceAll(m.text[wide.start:m.end], `\`, "/")
	if path.Base(written) != t.word() {
		return ""
	}
	if t.Kind == Folder {
		isGoSymbol := strings.HasPrefix(rest, ".") && spelling.Capitalized(rest[1:])
		if rest == "" || rest[0] == '/' || rest[0] == '\\' || isGoSymbol {
			return written
		}
		return ""
	}
	extension := strings.TrimPrefix(t.Name, source.ModulePath(t.Name))
	isComplete := strings.HasPrefix(rest+"/", extension+"/") // a badge's address goes on after the file's name
	if isComplete || slices.Contains([]string{"", "/", ".html"}, rest) && m.isPageLink(written) {
		return written + extension
	}
	return ""
}

// isPageLink reports whether a name without its extension is how a site links to a page.
func (m mention) isPageLink(written string) bool {
	t := m.thing
	if t.home == nil || t.home.language.Form != source.Prose || m.run.head.find(source.ModulePath(t.Name)) != nil {
		return false
	}
	inContents := m.language.Name == "reStructuredText" && strings.TrimSpace(m.line()) == written && m.zone() == source.Literal
	return inContents || m.isLinkTarget()
}

func (m mention) isLinkTarget() bool {
	return m.widen("/.-").follows("](", "]: ", `href="`, `src="`, ":doc:`", "link: '")
}

// isOldPath reports whether a path, from the file's folder or from the top, led to the thing and leads nowhere now.
func (m mention) isOldPath() bool {
	t, head := m.thing, &m.run.head
	written := m.writtenPath()
	isSubmoduleName := m.precedes(`"]`) && path.Base(m.path) == ".gitmodules" // which stays when it moves
	if written == "" || m.isInURL() || isSubmoduleName {
		return false
	}
	relative := ""
	if written[0] != '/' {
		relative = path.Join(path.Dir(m.path), written)
	}
	fromTop := withoutLeadingFolders(written, m.widen("/.-").follows("$", "}", ")"))
	hasFolder := strings.Contains(fromTop, "/")
	isTail := strings.HasSuffix("/"+t.Name, "/"+fromTop) && head.find(source.Anywhere+fromTop) == nil
	switch {
	case m.run.project.inModule(written) == t.Name:
		return hasFolder
	case head.has(relative) || head.has(fromTop):
		return false
	case m.isLinkTarget():
		return relative == t.Name || fromTop == t.Name || written[0] == '/' && isTail
	case m.mayMakeUpPaths():
		return fromTop == t.Name && hasFolder && !t.hasStockPath()
	case !hasFolder && !strings.Contains(written, "./"):
		isReachable := relative == t.Name && m.isInForce() || fromTop == t.Name && m.role() == Wiring // a script runs at the top
		return isReachable && t.Kind == File && strings.Contains(written, ".")
	case relative == t.Name || fromTop == t.Name && hasFolder:
		return m.role() != Doc || !t.hasStockPath() || m.isForContributors()
	}
	return isTail && hasFolder && !t.hasStockName()
}

// withoutLeadingFolders takes "./", "../" and a variable off the start of a path.
func withoutLeadingFolders(written string, afterVariable bool) string {
	if afterVariable {
		_, written, _ = strings.Cut(written, "/")
	}
	return strings.TrimPrefix(path.Join("/", written), "/")
}

// mayMakeUpPaths reports whether the mention is in code, whose paths are mostly on the machine where it runs.
func (m mention) mayMakeUpPaths() bool {
	return m.language.IsCode() && m.zone() != source.Comment && m.role() != Wiring
}

// isURLOfOldPath finds a link to the file on a branch that moves, and the badge of a workflow.
func (m mention) isURLOfOldPath() bool {
	t := m.thing
	address, isURL := strings.CutPrefix(m.writtenPath(), "//")
	if !isURL {
		return false
	}
	isOurs := slices.ContainsFunc(strings.Split(path.Dir(address), "/"), m.run.project.isCalled)
	if prefix, ok := strings.CutSuffix(address, "/"+t.Name); ok && isMovingBranch(path.Base(prefix)) {
		isUnmistakable := strings.Contains(t.Name, "/") && !t.hasStockName() && m.isDistinctive()
		return isOurs || isUnmistakable
	}
	return isOurs && strings.HasPrefix(t.Name, ".github/workflows/") && strings.Contains(address, "/actions/workflow")
}

func isMovingBranch(name string) bool {
	return spelling.OneOf(name, "main master HEAD trunk develop dev next")
}

// isOnlyOneSoCalled reports whether no file or folder has the thing's last element now.
func (m mention) isOnlyOneSoCalled() bool {
	return m.run.head.find(source.Anywhere+path.Base(m.thing.Name)) == nil
}

func (m mention) isBareFileName() bool {
	t := m.thing
	written := m.writtenPath()
	if written == "" || m.mayMakeUpPaths() || !m.isOnlyOneSoCalled() {
		return false
	}
	atTheTop := !strings.Contains(t.Name, "/")
	wasProduct := t.home != nil && t.home.isProduct()
	switch {
	case strings.TrimLeft(path.Dir(written), "./") != "": // where it was installed, say
		return wasProduct && m.isDistinctive() && m.isWrittenForPeople() && !m.isInURL()
	case t.private && !atTheTop:
		return false
	case t.hasStockName():
		return atTheTop && m.role() == Doc && m.isForContributors()
	case m.isDistinctive(), atTheTop && m.run.project.isCalled(t.word()) && strings.Contains(written, "."):
		return true
	}
	return strings.Contains(written, ".") && (wasProduct || m.isInForce() || m.isForContributors())
}

func (m mention) isBareFolderName() bool {
	t := m.thing
	isBare := m.precedes("/") && strings.TrimLeft(m.writtenPath(), "./") == strings.TrimLeft(t.word(), ".")
	if !isBare || t.private || m.mayMakeUpPaths() || !m.isOnlyOneSoCalled() {
		return false
	}
	isListed := m.isInForce() && t.Name == t.word() && !t.hasStockName()
	return m.isDistinctive() || isListed || strings.Contains(m.before(), "── ")
}

// isBareModuleName judges a name with neither folder nor extension.
func (m mention) isBareModuleName() bool {
	if !m.meansTheModule() || m.isKey() || m.isInURL() {
		return false
	}
	isImportable := spelling.LooksLikeCode(m.spelling()) && path.Ext(m.thing.Name) != ".go"
	return m.isShownAsCode() && m.isQuoted() || isImportable && m.isWrittenForPeople()
}

// meansTheModule reports whether the name of a deleted source file can mean nothing else.
func (m mention) meansTheModule() bool {
	t := m.thing
	wasSource := t.home != nil && t.home.role() == Source && t.MovedTo == ""
	return wasSource && m.isDistinctive() && m.run.head.find(source.Anywhere+t.word()) == nil
}

func (m mention) resemblesModule() bool {
	return m.role() == Doc && strings.Trim(m.widen("-").spelling(), "-_") == m.spelling() && m.meansTheModule()
}

func (m mention) linksToOldHeading() bool {
	t := m.thing
	m = m.widen("-")
	if m.spelling() != t.Name {
		return false
	}
	if strings.HasPrefix(source.LineAt(t.home.text, t.At), ".. _") { // a label of Sphinx, which any page may have
		isReference := m.follows(":ref:`", "<") && strings.Contains(m.before(), ":ref:`")
		return isReference && !slices.ContainsFunc(t.mentions, func(other mention) bool { return other.follows(".. _") })
	}
	target, isAnchor := strings.CutSuffix(m.before(), "#")
	page := spelling.LastName(target, "/.-")
	branch, isURL := strings.CutSuffix(page, "/"+t.Path)
	switch {
	case !isAnchor:
		return false
	case page == "":
		return m.path == t.Path && m.follows("](#", `"#`, "]: #")
	case isURL && isMovingBranch(path.Base(branch)):
		return true
	}
	return standsFor(path.Join(path.Dir(m.path), page), t.Path) || strings.TrimPrefix(page, "/") == t.Path
}
