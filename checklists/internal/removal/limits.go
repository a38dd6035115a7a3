package removal

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/languages"
	"devtool/checklists/internal/languages/prose"
	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

func (m mention) isInHistory() bool { return m.role() == Skipped || m.role() == Changelog }
func (m mention) isAllowed() bool   { return strings.Contains(m.line(), "devtool:allow") }
func (m mention) isRecorded() bool  { return m.role() == Fixture || m.isMinified() }

// isDeliberate leaves out a line that the change only brought from another file.
func (m mention) isDeliberate() bool {
	line := strings.TrimSpace(m.line())
	return !m.thing.Planned && m.isNew() && !slices.ContainsFunc(m.run.edits, func(e *edit) bool { return e.before.lineSet()[line] })
}

func (m mention) tellsOfThePast() bool {
	definesLink := strings.HasPrefix(strings.TrimSpace(m.line()), "[") && strings.Contains(m.before(), "]: ") // which is in no section
	return m.outline().Past.Has(m.start) && !definesLink || m.zone() != source.Code && prose.TellsOfThePast(m.line())
}

func (m mention) testsAbsence() bool {
	return m.isInTest() && spelling.HasAny(m.line(), ".not.", "toBeUndefined", "assertNot", "assert not ", " not in ", "NotContain",
		"assert!(!", "toBeFalsy", "doesNotMatch", "! stdout", "! stderr", "undefined)", "refute", "notOk", "not_to ", "assertFalse")
}

// isInHiddenNotes finds what is mostly agents' memory.
func (m mention) isInHiddenNotes() bool {
	top, _, inFolder := strings.Cut(m.path, "/")
	return m.role() == Doc && inFolder && top[0] == '.' && top != ".github"
}

// mayHaveMovedOut reports whether a name may now come from a package that is published from elsewhere. A path cannot.
func (m mention) mayHaveMovedOut() bool {
	t := m.thing
	if t.Planned || paths.has(t.Kind) && m.writtenPath() != "" {
		return false
	}
	return slices.ContainsFunc(m.run.leftPackages, func(dir string) bool { return strings.HasPrefix(t.Path, dir) })
}

// packagesThatLeft lists the folders that went together with a manifest.
func (a *analysis) packagesThatLeft() (dirs []string) {
	for _, e := range a.edits {
		dir, manifest := path.Split(e.New.Path)
		wentAway := e.deleted && path.Base(e.movedTo) != manifest && !a.head.has(path.Clean(dir))
		if wentAway && languages.NamesPackage(manifest) {
			dirs = append(dirs, dir)
		}
	}
	return dirs
}
