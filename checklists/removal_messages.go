package checklists

import (
	"fmt"

	"devtool/checklists/internal/removal"
	"devtool/checklists/internal/source"
	"devtool/internal/report"
)

func (item *removalItem) finding(left removal.Leftover) report.Finding {
	f := report.Finding{Rule: item.Name, Severity: report.Warning, File: left.Path, Line: left.Line}
	if left.Certain {
		f.Severity = report.Severity(item.Severity)
	}
	f.Message, f.Hint = describeLeftover(left)
	return f
}

func describeLeftover(left removal.Leftover) (message, hint string) {
	t := left.Thing
	wholeFile := left.Line == 0
	switch {
	case t.Kind == removal.Import && !wholeFile:
		return "imports " + t.Name + ", whose last use this change removed", "delete the import"
	case t.Kind == removal.Import:
		return "nothing imports " + t.Name + " since it went from " + t.Path, "delete it, unless others import it from outside"
	case wholeFile && t.Planned:
		return "the file is still there", "delete the file"
	case wholeFile:
		return "is named for " + t.Path + ", which was deleted", "delete the file, or rename it for what it tests now"
	case t.Kind == removal.Glob:
		return t.Name + " matched only files that this change deleted", hintFor(t)
	case left.Certain:
		return "mentions " + t.Label() + ", " + describeRemoval(t), hintFor(t)
	}
	return "may mean " + t.Label() + ", " + describeRemoval(t), hintFor(t)
}

// describeRemoval says what became of a thing, and where.
func describeRemoval(t *removal.Thing) string {
	whole := t.Kind == removal.File || t.Kind == removal.Folder
	switch {
	case t.Planned && (whole || t.Path == ""):
		return "which is to be removed"
	case t.Planned:
		return "which goes with " + t.Path
	case whole && t.MovedTo != "":
		return "which was moved"
	case whole:
		return "which was deleted"
	case t.Unused:
		return "whose last use went from " + t.Path
	case t.Kind == source.Dependency && t.At == 0:
		return "which went with " + t.Path
	case t.MovedTo != "":
		return "moved out of " + t.Path
	case t.RenamedTo != "":
		return "renamed in " + t.Path
	case t.Kind == source.Value && t.Owner != "":
		return fmt.Sprintf("a value of %s removed from %s", t.Owner, t.Path)
	}
	return "removed from " + t.Path
}

// uncheckedFinding tells of a file that was left out, and what to do about it.
func uncheckedFinding(name string, why removal.Obstacle) report.Finding {
	f := report.Finding{Rule: "unreadable", Severity: report.Warning, File: name}
	switch why {
	case removal.TooLarge:
		f.Message = fmt.Sprintf("%s is larger than %d MiB, so it was not searched", name, removal.MaxFileSize>>20)
		f.Hint = "if it cannot refer to anything, add it to checklist.allow"
	case removal.Unparsable:
		f.Message = name + " no longer parses, so what it lost was not checked"
		f.Hint = "correct its syntax, or add it to checklist.allow"
	default:
		f.Message = name + " cannot be read, so it was not checked"
		f.Hint = "fetch the missing objects, or look for damage with `git fsck`"
	}
	return f
}

func hintFor(t *removal.Thing) string {
	switch {
	case t.MovedTo != "":
		return "it is now at " + t.MovedTo
	case t.RenamedTo != "" && t.Kind == source.Flag:
		return "it is now called --" + t.RenamedTo
	case t.RenamedTo != "":
		return "it is now called " + t.RenamedTo
	}
	return "delete or update the line, or mark it devtool:allow"
}
