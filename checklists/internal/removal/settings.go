package removal

import (
	"slices"
	"strings"

	"devtool/checklists/internal/source"
	"devtool/checklists/internal/spelling"
)

// commonVariables are first words of those that belong to the world, whichever project stops reading them.
const commonVariables = "home path user shell term editor visual pager tmpdir tmp temp lang lc tz pwd ci debug no force http https all xdg github " +
	"gh git node npm python pythonpath pip cargo rust go gopath goos goarch cgo aws azure google docker ssh ssl appdata localappdata userprofile " +
	"virtual colorterm java ld travis bash"

// fullKey is a setting's key with those of its parents. The name of a type is no key.
func (t *Thing) fullKey() string {
	if t.Owner == "" || spelling.Capitalized(t.Owner) || t.home.language.IsCode() && source.HoldsSettings(t.Owner) {
		return t.Name
	}
	return t.Owner + "." + t.Name
}

// isOwnSetting judges a setting's key or a command's id, with or without its prefix.
func (m mention) isOwnSetting() bool {
	t := m.thing
	if !m.isOwnKey() {
		return false
	}
	key := strings.TrimLeft(spelling.LastName(m.text[:m.end], ".-"), ".-")
	agrees := m.isExact() && (strings.HasSuffix("."+t.fullKey(), "."+key) || strings.HasSuffix(key, "."+t.fullKey()))
	switch {
	case !agrees:
		return m.isDistinctive() && m.role() == Doc && m.isQuoted() && !t.isStillAFlag()
	case m.runs():
		return !t.home.language.IsCode() && m.declaresHere(func(d source.Decl) bool { return settings.has(d.Kind) })
	case strings.Contains(key, ".") && strings.Contains(t.fullKey(), "."):
		return m.zone() != source.Code
	case m.language.IsCode() && m.zone() != source.Comment: // a test of a migration needs the old keys
		needsIt := m.language.Compiled || m.binds(key) || spelling.HasAny(m.text, "Migrat", "migrat")
		return m.isDistinctive() && (m.isQuoted() || m.isKey()) && !needsIt
	}
	return m.isDistinctive() && m.role() != Wiring && (m.zone() != source.Sentence || spelling.LooksLikeCode(key))
}

// isOwnKey reports whether a setting was the project's, and not one that it read of another's.
func (m mention) isOwnKey() bool {
	t := m.thing
	if !t.Borrowed || !t.home.language.IsCode() || spelling.Shouted(t.Name) || m.run.project.prefixes(t.Name) {
		return true
	}
	return slices.ContainsFunc(t.mentions, func(other mention) bool {
		return other.role() == Data && other.declaresHere(func(d source.Decl) bool { return d.Kind == source.Setting })
	})
}

// isSettingAsVariable finds TOOL_MAX_AGE for the setting maxAge.
func (m mention) isSettingAsVariable() bool {
	prefix, endsIt := strings.CutSuffix(m.widen("").spelling(), "_"+m.spelling())
	return endsIt && spelling.Shouted(prefix) && m.run.project.isCalled(prefix) && !m.language.IsCode()
}

func (m mention) isOwnVariable() bool {
	t := m.thing
	switch {
	case m.runs():
		return false
	case m.run.project.prefixes(t.Name):
		return true
	case spelling.OneOf(spelling.Words(t.Name)[0], commonVariables):
		return false
	}
	return m.isDistinctive() && t.home.isProduct() && (m.role() == Doc || m.role() == Data)
}
