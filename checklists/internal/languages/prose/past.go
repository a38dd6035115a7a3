package prose

import (
	"strings"

	"devtool/checklists/internal/spelling"
)

// isAboutThePast recognises the title of a changelog's or an upgrade guide's section.
func isAboutThePast(title string) bool {
	title = strings.ToLower(strings.Trim(title, " :[]*"))
	if spelling.OneOf(title, "history changes news releases removals upgrading migration unreleased") || isVersion(title) {
		return true
	}
	return spelling.HasAny(title, "changelog", "change log", "release notes", "release history", "version history", "what's new",
		"breaking change", "migrating from", "migration from", "migration guide", "upgrading from", "upgrading to", "upgrade guide",
		"removed", "retrospective", "acknowledg", "thanks")
}

// isVersion tells "v1.2.3" and "1.2.3 (2020-01-01)" from a numbered section such as "1.2.3 Proxies".
func isVersion(title string) bool {
	number, _, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(title, "version "), "v"), " ")
	if strings.Count(number, ".") != 2 || strings.Trim(number, "0123456789.]") != "" {
		return false
	}
	return strings.HasPrefix(title, "v") || !strings.ContainsAny(title, "aeiou")
}

// TellsOfThePast recognises a sentence that tells of a removal, and so is no leftover of one.
func TellsOfThePast(line string) bool {
	line = strings.ToLower(line)
	if spelling.HasAny(line, "will be removed", "to be removed") {
		return false
	}
	return spelling.HasAny(line, "was removed", "were removed", "been removed", "removed in ", "(removed", "now removed", "the removed ",
		"no longer", "renamed to", "renamed from", "was renamed", "been renamed", "formerly", "was called", "previously", "used to ",
		"was replaced", "been replaced", "was dropped", "was deleted", "older version", "earlier version", "previous version", "~~")
}
