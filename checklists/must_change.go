package checklists

import (
	"path"
	"slices"
	"strings"

	"devtool/checklists/internal/languages"
	"devtool/checklists/internal/removal"
	"devtool/checklists/internal/spelling"
	"devtool/internal/changelogs"
	"devtool/internal/report"
	"devtool/internal/words"
)

const removalWords = "remove removed removes removing removal removals drop dropped drops delete deleted " +
	"rename renamed replace replaced retired breaking longer"

// maxChangelogDepth is how many folders down a changelog is looked for. They
// lie near the top, and looking further would only cost time.
const maxChangelogDepth = 2

// checkMustChange asks that the change tells of what users will miss, in one of the item's paths.
func (item *checkedItem) checkMustChange(found *removal.Result) {
	labels := visibleLabels(found.Things)
	if len(labels) == 0 {
		item.note = "nothing that users see went"
		return
	}
	if item.wasChanged(found) {
		return
	}
	file := item.topmostFile(found.Files)
	if file == "" && !item.custom {
		item.note = "the project keeps none"
		return
	}
	item.findings = append(item.findings, quotedFinding{Finding: report.Finding{
		Rule:     item.Name,
		Severity: report.Severity(item.Severity),
		File:     file,
		Message:  "does not note the removal of " + words.Sample(labels, maxLabels),
		Hint:     item.whereToNote(file),
	}})
}

// visibleLabels names what users will miss. Of "app.theme" and "theme" it keeps the longer.
func visibleLabels(things []*removal.Thing) (labels []string) {
	for _, t := range things {
		label := t.Label()
		covered := slices.ContainsFunc(labels, func(other string) bool { return strings.HasSuffix(other, label) })
		if !t.Visible() || covered {
			continue
		}
		labels = slices.DeleteFunc(labels, func(other string) bool { return strings.HasSuffix(label, "."+other) })
		labels = append(labels, label)
	}
	return labels
}

// wasChanged takes any change for a team's own item. A changelog must speak of the removal.
func (item *removalItem) wasChanged(found *removal.Result) bool {
	for name, addedLines := range found.Added {
		if !item.paths.has(name) {
			continue
		}
		// A fragment may say it in its name, as in 123.removal.md.
		if item.custom || notesRemoval(name+"\n"+strings.Join(addedLines(), ""), found.Things) {
			return true
		}
	}
	return false
}

// notesRemoval reports whether new text speaks of a removal, or names something that went.
func notesRemoval(text string, things []*removal.Thing) bool {
	folded := spelling.Fold(text)
	return spelling.HasWord(text, removalWords) || slices.ContainsFunc(things, func(t *removal.Thing) bool {
		return t.Visible() && strings.Contains(folded, spelling.Fold(t.Name))
	})
}

// topmostFile is the item's file that lies nearest the top, or "". Code does not count.
func (item *removalItem) topmostFile(files []string) (topmost string) {
	changelogWords := changelogs.Words()
	for _, name := range files {
		depth := strings.Count(name, "/")
		if topmost != "" && depth >= strings.Count(topmost, "/") {
			continue
		}
		likely := depth == 0 || depth <= maxChangelogDepth && spelling.HasWord(name, changelogWords)
		if !likely && item.added.Empty() { // a team's own paths may be anywhere
			continue
		}
		if item.paths.has(name) && !isCode(name) {
			topmost = name
		}
	}
	return topmost
}

func (item *removalItem) whereToNote(file string) (hint string) {
	dir := path.Dir(file)
	isFragment := !item.paths.has(path.Base(file)) && item.paths.has(dir+"/new")
	switch {
	case file == "":
		return "add a file that matches the item's paths"
	case isFragment:
		return "add a line to a new file in " + dir + "/"
	}
	return "add a line to " + file
}

func isCode(name string) bool { return languages.Detect(name, "").IsCode() }
