package checklists

import (
	"context"
	"fmt"
	"slices"

	"devtool/checklists/internal/outline"
	"devtool/checklists/internal/removal"
	"devtool/internal/config"
	"devtool/internal/git"
	"devtool/internal/report"
)

// RemovalOptions say which change to check.
type RemovalOptions struct {
	Base   git.ID
	Head   git.ID // "" for the working tree
	Staged bool   // without a Head: the index instead
	Names  []string
	Config config.Checklist
}

// RemovalReport is the checklist, filled in.
type RemovalReport struct {
	// Unreadable lists the files that could not be searched.
	Unreadable []string

	removed []*removal.Thing
	items   []checkedItem
}

type checkedItem struct {
	*removalItem
	findings []quotedFinding
	note     string // why it did not apply
}

type quotedFinding struct {
	report.Finding
	text string // of the line
}

// Removal works out what a change removed, and checks that nothing was left behind.
func Removal(ctx context.Context, repo *git.Repo, opts RemovalOptions) (*RemovalReport, error) {
	list, err := loadRemovalList(opts.Config)
	if err != nil {
		return nil, err
	}
	found, err := removal.Find(ctx, repo, removal.Options{Base: opts.Base, Head: opts.Head, Staged: opts.Staged, Names: opts.Names, Role: list.role})
	if err != nil {
		return nil, err
	}
	r := &RemovalReport{Unreadable: slices.DeleteFunc(found.Unreadable, list.allowed.has), removed: found.Things}
	byItem := map[*removalItem][]quotedFinding{}
	for _, left := range found.Leftovers {
		if item := list.owner(left); item != nil {
			byItem[item] = append(byItem[item], quotedFinding{item.finding(left), left.Text})
		}
	}
	for _, item := range list.Items {
		checked := checkedItem{removalItem: item, findings: byItem[item]}
		if item.Severity == severityOff {
			continue
		}
		if item.MustChange {
			checked.checkNoted(found)
		}
		r.items = append(r.items, checked)
	}
	return r, nil
}

// Findings lists what was left behind, with a warning for each unreadable file.
func (r *RemovalReport) Findings() (findings []report.Finding) {
	for _, item := range r.items {
		findings = append(findings, item.plainFindings()...)
	}
	for _, name := range r.Unreadable {
		findings = append(findings, report.Finding{Rule: "unreadable", Severity: report.Warning, File: name,
			Message: name + " cannot be read, so it was not checked", Hint: "fetch the missing objects, or look for damage with `git fsck`"})
	}
	return findings
}

func (item checkedItem) plainFindings() (findings []report.Finding) {
	for _, f := range item.findings {
		findings = append(findings, f.Finding)
	}
	return findings
}

func (item *removalItem) finding(left removal.Leftover) report.Finding {
	f := report.Finding{Rule: item.Name, Severity: report.Warning, File: left.Path, Line: left.Line}
	if left.Certain {
		f.Severity = report.Severity(item.Severity)
	}
	switch t := left.Thing; {
	case t.Kind == removal.Import && left.Line > 0:
		f.Message, f.Hint = "imports "+t.Name+", whose last use this change removed", "delete the import"
	case t.Kind == removal.Import:
		f.Message, f.Hint = "nothing imports "+t.Name+" since it went from "+t.Path, "delete it, unless others import it from outside"
	case left.Line == 0 && t.Planned:
		f.Message, f.Hint = "the file is still there", "delete the file"
	case left.Line == 0:
		f.Message, f.Hint = "is named for "+t.Path+", which was deleted", "delete the file, or rename it for what it tests now"
	case left.Certain:
		f.Message, f.Hint = "mentions "+t.Label()+", "+fate(t), advice(t)
	default:
		f.Message, f.Hint = "may mean "+t.Label()+", "+fate(t), advice(t)
	}
	return f
}

// fate says what became of a thing, and where.
func fate(t *removal.Thing) string {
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
	case t.MovedTo != "":
		return "moved out of " + t.Path
	case t.RenamedTo != "":
		return "renamed in " + t.Path
	case t.Kind == outline.Value && t.Owner != "":
		return fmt.Sprintf("a value of %s removed from %s", t.Owner, t.Path)
	}
	return "removed from " + t.Path
}

func advice(t *removal.Thing) string {
	switch {
	case t.MovedTo != "":
		return "it is now at " + t.MovedTo
	case t.RenamedTo != "" && t.Kind == outline.Flag:
		return "it is now called --" + t.RenamedTo
	case t.RenamedTo != "":
		return "it is now called " + t.RenamedTo
	}
	return "delete or update the line, or mark it devtool:allow"
}
