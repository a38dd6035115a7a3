package removal

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// services gives the name of each service by the file that sets it up.
var services = map[string]string{
	".travis.yml": "travis", "appveyor.yml": "appveyor", ".appveyor.yml": "appveyor", ".circleci/config.yml": "circleci", "circle.yml": "circleci",
	".cirrus.yml": "cirrus-ci", "azure-pipelines.yml": "azure-pipelines", ".drone.yml": "drone.io", "Jenkinsfile": "jenkins",
	"wercker.yml": "wercker", ".semaphore/semaphore.yml": "semaphoreci", ".buildkite/pipeline.yml": "buildkite", "Vagrantfile": "vagrant",
	".gitpod.yml": "gitpod", ".codeclimate.yml": "codeclimate", ".scrutinizer.yml": "scrutinizer", "bors.toml": "bors", "tox.ini": "tox",
}

func (a *analysis) addServiceOf(file string) {
	service := services[file]
	for other, same := range services {
		if same == service && a.head.has(other) {
			return
		}
	}
	if service != "" {
		a.things = append(a.things, &Thing{Decl: source.Decl{Kind: source.Dependency, Name: service, Public: true}, Path: file, home: a.edited[file].before})
	}
}

// findLostImports adds each dependency that a changed file stopped importing, and each of the project's own modules.
func (a *analysis) findLostImports() {
	noted := map[string]bool{}
	for _, t := range a.things {
		if dependencies.has(t.Kind) {
			noted[spelling.Fold(t.word())] = true
		}
	}
	for _, e := range a.edits {
		for _, imported := range e.lostImports() {
			for _, t := range a.importedThings(e, imported) {
				if key := spelling.Fold(t.word()); !noted[key] {
					noted[key] = true
					a.things = append(a.things, t)
				}
			}
		}
	}
}

func (e *edit) lostImports() []source.Import {
	if e.before == nil || e.before.role() != Source && e.before.role() != Test {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(e.before.outline().Imports), func(old source.Import) bool {
		return e.after != nil && slices.ContainsFunc(e.after.outline().Imports, func(now source.Import) bool { return now.From == old.From })
	})
}

func (a *analysis) importedThings(e *edit, imported source.Import) (things []*Thing) {
	d := e.before
	isOwn := false
	for _, location := range a.project.locate(d, imported.From) {
		for _, name := range a.head.find(location) {
			isOwn = true
			isUntouchedModule := a.edited[name] == nil && a.Role(name) == Source && !a.head.dirs[name]
			if !e.deleted && d.role() == Source && isUntouchedModule {
				things = append(things, &Thing{Decl: source.Decl{Kind: Import, Name: name}, Path: d.path})
			}
		}
	}
	if isOwn || d.language.Package == nil || d.language.Package(imported.From) == "" {
		return things
	}
	return []*Thing{{Decl: source.Decl{Kind: source.Dependency, Name: d.language.Package(imported.From), Public: true}, Path: d.path, Unused: true, home: d, private: d.role() == Test}}
}

// isPackageName reports whether the mention is the dependency's whole name, in any case. A distribution may put its language first.
func (m mention) isPackageName() bool {
	wide := strings.ToLower(strings.Trim(m.widen("-").spelling(), "-_"))
	rest := strings.Replace(wide, strings.ToLower(m.spelling()), "", 1)
	if rest != "" && !spelling.OneOf(rest, "python- python3- node- ruby- -ci") {
		return false
	}
	return !strings.Contains(m.spelling(), " ") || spelling.Capitalized(m.spelling()) && spelling.Capitalized(m.thing.word())
}

func (m mention) isManifestEntry() bool {
	return m.declaresHere(func(d source.Decl) bool { return dependencies.has(d.Kind) && !d.Borrowed })
}

// stillDependsOnIt finds an entry of another manifest, an import, a command, or a line that the change wrote.
func (m mention) stillDependsOnIt() bool {
	t := m.thing
	switch {
	case m.run.project.isCalled(t.word()), m.run.head.dirs[path.Dir(t.Path)] && path.Base(path.Dir(t.Path)) == t.Name:
		return true
	case m.language.IsCode() && spelling.HasWord(m.path, strings.ToLower(t.word())):
		return true
	case !m.isPackageName(), m.isInHistory(), m.role() == Fixture, m.isWrittenForPeople():
		return false
	case m.isManifestEntry():
		return !t.Unused || m.isNew() || !strings.HasPrefix(t.Path, strings.TrimPrefix(path.Dir(m.path)+"/", "./"))
	case m.outline().InImport(m.start), m.isNew(), m.isDistinctive() && m.runs() && m.zone() == source.Code:
		return true
	case (t.Unused || t.Borrowed) && m.language.IsCode():
		return m.zone() == source.Code || m.isQuoted()
	case t.Unused || t.Borrowed:
		return m.role() == Wiring || m.language.Form == source.Data
	}
	isCommand := m.isExact() && !m.isKey() && !m.isInURL()
	return isCommand && m.role() == Wiring && m.language.Form != source.Other
}

func (m mention) isUnusedEntry() bool {
	return m.thing.Unused && m.isInForce() && m.isPackageName() && m.isManifestEntry()
}

// shortestPackageName leaves out "tui", "ms" and their like, which mean much else.
const shortestPackageName = 4

// namesDependency is wary of a word in a guide, where a tool may be named as one that readers use.
func (m mention) namesDependency() bool {
	word := m.thing.word()
	isCommon := spelling.Everyday(word) || spelling.OneOf(word, commonPrograms) || len(word) < shortestPackageName
	isAnAcronym := spelling.Shouted(m.spelling()) && m.spelling() != word
	if isCommon || isAnAcronym || !m.isPackageName() || m.follows(`\`) {
		return false
	}
	switch {
	case m.isInURL():
		return m.role() == Doc && m.isAboutTheProject()
	case m.thing.private && m.role() == Doc: // only tests needed it, and users still may
		return m.isForContributors()
	case m.language.IsCode():
		return (m.zone() == source.Comment || m.zone() == source.String && spelling.Distinctive(word)) && m.run.codeStoppedNaming(word)
	case m.role() != Doc:
		return m.isInForce() && m.zone() != source.Comment && !strings.HasSuffix(m.line(), "// indirect")
	}
	return m.isAboutTheProject() || m.isShownAsCode() && (m.isQuoted() || spelling.Distinctive(word))
}

// codeStoppedNaming tells a library that the code used from one that was only pinned.
func (a *analysis) codeStoppedNaming(word string) bool {
	return slices.ContainsFunc(a.edits, func(e *edit) bool {
		return e.before != nil && e.before.language.IsCode() && spelling.HasAny(e.before.text, word, strings.ReplaceAll(word, "-", "_"))
	})
}

// isAboutTheProject reports whether a document tells how the project is made and installed.
func (m mention) isAboutTheProject() bool {
	return m.isForContributors() || spelling.HasWord(m.path, "readme install installation")
}

func (m mention) isForContributors() bool {
	return spelling.HasWord(m.path, "contributing contribute development developing developer dev hacking building architecture internals "+
		"libraries dependencies release releasing testing agents claude")
}
