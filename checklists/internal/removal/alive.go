package removal

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/languages/prose"
	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
	"devtool/internal/git"
)

// life is how much is left of a thing after the change.
type life uint8

const (
	gone      life = iota
	elsewhere      // its name means something still, so only its old address is stale
	inPlace        // its old address resolves too
)

// signOfLife is a sort of mention that shows a thing to be alive. Each has a fixture in testdata/rules.
type signOfLife struct {
	name    string
	kinds   kinds
	spelled spelled
	life    life
	shows   func(mention) bool
}

// signsOfLife is the one definition of "still alive". A use in a test, a sample or a stale build is none.
var signsOfLife = []signOfLife{
	{"written by the build now", paths, anyhow, inPlace, mention.ignoresThePath},
	{"module that became a name", paths, exact, inPlace, mention.declaresTheModule},
	{"declared at the same address", names &^ general, whole, inPlace, mention.declaresInPlace},
	{"re-exported", topLevel, exact, inPlace, mention.isImportedByOldHome},
	{"inherited", members, exact, inPlace, mention.isInherited},
	{"quoted anew", values | symbols, exact, inPlace, mention.isQuotedAnew},
	{"value that outlives its type", values, exact, inPlace, mention.outlivesItsType},
	{"still a dependency", dependencies, anyhow, inPlace, mention.stillDependsOnIt},

	{"ordinary word of the product", symbols, exact, elsewhere, mention.isOrdinaryWordInUse},
	{"declared elsewhere", names, whole, elsewhere, mention.declaresElsewhere},
	{"written anew", names, exact, elsewhere, mention.isWrittenAnew},
	{"file that the product names", paths, anyhow, elsewhere, mention.isNamesakeOfPath},
	{"still spelled by the product", variables | settings | general, whole, elsewhere, mention.isStillSpelled},
	{"used with another meaning", symbols, exact, elsewhere, mention.hasAnotherMeaning},
}

// findLife gives the strongest sign of life among a thing's mentions.
func (t *Thing) findLife() (found signOfLife, at mention) {
	for _, sign := range signsOfLife {
		if !sign.kinds.has(t.Kind) || t.Planned && sign.life == inPlace {
			continue
		}
		for _, m := range t.mentions {
			if m.spelled >= sign.spelled && sign.shows(m) {
				return sign, m
			}
		}
	}
	return signOfLife{}, mention{}
}

func (m mention) isAliveElsewhere() bool { return m.thing.life == elsewhere }

// ignoresThePath reports whether git is told to ignore what it used to track.
func (m mention) ignoresThePath() bool {
	name := strings.TrimPrefix(m.thing.Name, path.Dir(m.path)+"/")
	if m.thing.Kind == Folder {
		name += "/any"
	}
	return path.Base(m.path) == ".gitignore" && git.NewPathSet([]string{m.line()}).Has(name)
}

func (m mention) declaresTheModule() bool {
	isParent := m.scope() == path.Dir(source.ModulePath(m.thing.Name))
	return isParent && m.isNew() && m.declaresHere(func(d source.Decl) bool { return d.Kind.TopLevel() })
}

// declaresInPlace finds the declaration in a file that the change did not touch, as with build tags and partial classes.
func (m mention) declaresInPlace() bool {
	t := m.thing
	mayHaveIt := m.scope() == t.home.scope()
	if !t.Kind.TopLevel() {
		mayHaveIt = m.contains(strings.TrimPrefix(t.Owner, "--"))
	}
	return mayHaveIt && m.declaresHere(func(d source.Decl) bool { return addressOf(m.document, d) == addressOf(t.home, t.Decl) })
}

func (m mention) isImportedByOldHome() bool {
	return m.path == m.thing.Path && m.thing.Kind != source.Export && m.outline().InImport(m.start)
}

// isInherited takes any other type that has the member for the base.
func (m mention) isInherited() bool {
	t := m.thing
	if !t.ownerInherits() {
		return false
	}
	calledBase := spelling.HasAny(t.home.text, "super()."+t.Name, "super."+t.Name, "self)."+t.Name, "base."+t.Name, "parent::"+t.Name)
	return calledBase || m.role() == Source && m.declaresHere(func(d source.Decl) bool { return d.Kind.Member() })
}

// ownerInherits reports whether a member's owner is still there, and has a base.
func (t *Thing) ownerInherits() bool {
	return slices.ContainsFunc(t.homeNow.declarations(t.Owner), func(d source.Decl) bool { return d.Inherits })
}

// isQuotedAnew finds a value whose list has changed its form, and a name that its file now serves at run time.
func (m mention) isQuotedAnew() bool {
	return (m.thing.Kind == source.Value || m.path == m.thing.Path) && m.isQuoted() && m.isWrittenAnew()
}

func (m mention) outlivesItsType() bool {
	t := m.thing
	return spelling.Capitalized(t.Owner) && t.homeNow.declarations(t.Owner) == nil && m.isQuoted() && m.runs()
}

// isOrdinaryWordInUse asks for no declaration, as thousands of files may hold the word.
func (m mention) isOrdinaryWordInUse() bool { return !m.isDistinctive() && m.runs() }

func (m mention) declaresElsewhere() bool {
	t := m.thing
	counts := m.isInForce() && !m.isMinified()
	if t.private {
		counts = m.role() != Doc
	}
	if !counts || m.onlyDescribes() && !t.home.onlyDescribes() {
		return false
	}
	return m.declaresHere(func(d source.Decl) bool {
		switch {
		case settings.has(t.Kind):
			return m.keepsSetting(d)
		case d.Name != t.Name:
			return false
		case (symbols | general).has(t.Kind):
			return m.isProduct() || t.private
		}
		return d.Kind == source.Quoted || d.Kind == t.Kind && !d.Borrowed
	})
}

// keepsSetting reports whether a declaration shows that the project still takes a key.
func (m mention) keepsSetting(d source.Decl) bool {
	t := m.thing
	agrees := strings.HasSuffix("."+t.Name, "."+d.Name) || strings.HasSuffix("."+d.Name, "."+t.Name)
	wasInData := !t.home.language.IsCode()
	isLeaf := !strings.Contains(t.Name, ".")
	switch {
	case !m.isProduct(): // a manifest has only what the code reads, and a sample only shows it
		return agrees && wasInData && (t.Borrowed || !d.Borrowed)
	case path.Base(t.Path) == "package.json": // which makes the key exist, so that reading it is stale
		return agrees && d.Kind == source.Quoted && spelling.Distinctive(d.Name)
	case d.Kind == source.Field:
		return isLeaf && (t.Borrowed || wasInData || source.HoldsSettings(d.Owner))
	case settings.has(d.Kind):
		return agrees || isLeaf
	}
	return agrees && d.Kind == source.Quoted
}

// isWrittenAnew covers the ways to declare a name that no reader knows.
func (m mention) isWrittenAnew() bool {
	switch {
	case !m.isNew() || prose.TellsOfThePast(m.line()):
		return false
	case !m.runs():
		return m.thing.Kind == source.Task && m.isInForce() && !m.followsRunner()
	}
	return m.isQuoted() || m.follows("--") || m.isDistinctive() || symbols.has(m.thing.Kind)
}

// isNamesakeOfPath finds a file that the product reads or writes where it runs, or code that is called like the module.
func (m mention) isNamesakeOfPath() bool {
	t := m.thing
	isNamesake := m.isExact() && m.isDistinctive() || t.Kind == File && m.writtenPath() == path.Base(t.Name)
	return isNamesake && !m.follows("/") && m.runs() && !m.outline().InImport(m.start)
}

func (m mention) isStillSpelled() bool {
	t := m.thing
	switch {
	case t.Kind.General():
		return (m.isDistinctive() || m.isQuoted()) && m.runs() && !m.onlyDescribes()
	case !m.isExact():
		return false
	case t.Kind == source.EnvVar && m.role() == Wiring:
		return m.follows("$", "${", "$(")
	case t.Kind == source.EnvVar:
		return m.runs() && (m.zone() == source.Code || m.isQuoted())
	}
	wasOnlyShown := t.Borrowed || !t.home.language.IsCode()
	return wasOnlyShown && !strings.Contains(t.Name, ".") && m.runs() && m.zone() == source.Code
}

// hasAnotherMeaning finds a use that cannot be a stale one, and a script whose declarations we do not read.
func (m mention) hasAnotherMeaning() bool {
	if m.language.Form == source.Script && m.language.Read == nil {
		return m.role() == Wiring && m.zone() != source.Comment
	}
	isUse := m.runs() && !m.onlyDescribes() && m.zone() != source.String
	return isUse && !m.isDangling()
}

// isDangling reports whether old code uses a name that has no other source in sight.
func (m mention) isDangling() bool {
	t := m.thing
	qualifier, qualified := m.qualifier()
	switch {
	case t.Kind.TopLevel() && m.isTakenFromOldModule():
		return true
	case m.language != t.home.language || m.isAnotherLibrarys() || m.binds(t.Name):
		return false
	case !t.Kind.TopLevel():
		return t.Kind.Member() && m.isOnOldOwner()
	case qualified || m.isKey():
		return m.run.project.isCalled(qualifier)
	case m.scope() == "" && m.language.Compiled: // a function of C may be the platform's
		return t.Kind == source.Type
	}
	return m.scope() == t.home.scope() || t.Public && !m.language.Compiled
}
