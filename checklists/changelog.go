package checklists

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/outline"
	"devtool/checklists/internal/removal"
	"devtool/internal/changelogs"
	"devtool/internal/report"
)

const removalWords = "remove removed removes removing removal removals drop dropped drops delete deleted rename renamed replace replaced retired breaking longer"

// checkNoted asks that the change tells of what users will miss, in one of the item's paths.
func (item *checkedItem) checkNoted(found *removal.Result) {
	var labels []string
	for _, t := range found.Things {
		if t.Visible() && !slices.ContainsFunc(labels, func(label string) bool { return strings.HasSuffix(label, t.Label()) }) {
			labels = append(slices.DeleteFunc(labels, func(label string) bool { return strings.HasSuffix(t.Label(), "."+label) }), t.Label())
		}
	}
	if labels == nil {
		item.note = "nothing that users see went"
		return
	}
	for name, lines := range found.Added {
		if item.paths.has(name) && (item.custom || notes(name+"\n"+strings.Join(lines(), ""), found.Things)) {
			return
		}
	}
	kept, changelogWords := "", changelogs.Words()
	for _, name := range found.Files {
		// The built-in changelogs lie near the top; looking further would only cost time.
		if depth := strings.Count(name, "/"); (kept == "" || depth < strings.Count(kept, "/")) && (!item.added.Empty() || depth == 0 || depth <= 2 && outline.HasWord(name, changelogWords)) &&
			item.paths.has(name) && !outline.Detect(name, "").IsCode() {
			kept = name
		}
	}
	if kept == "" && !item.custom {
		item.note = "the project keeps none"
		return
	}
	where := kept
	if !item.paths.has(path.Base(kept)) && item.paths.has(path.Dir(kept)+"/new") {
		where = "a new file in " + path.Dir(kept) + "/"
	}
	hint := "add a line to " + where
	if kept == "" {
		hint = "add a file that matches the item's paths"
	}
	item.findings = append(item.findings, quotedFinding{Finding: report.Finding{Rule: item.Name, Severity: report.Severity(item.Severity), File: kept,
		Message: "does not note the removal of " + listed(labels, 3), Hint: hint}})
}

// notes reports whether new text speaks of a removal, or names something that went.
func notes(text string, things []*removal.Thing) bool {
	folded := outline.Fold(text)
	return outline.HasWord(text, removalWords) || slices.ContainsFunc(things, func(t *removal.Thing) bool {
		return t.Visible() && strings.Contains(folded, outline.Fold(t.Name))
	})
}

// listed joins the first few names, and counts the rest.
func listed(names []string, most int) string {
	if len(names) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:most], ", "), len(names)-most)
	}
	return strings.Join(names, ", ")
}
