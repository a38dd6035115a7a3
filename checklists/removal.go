package checklists

import (
	"context"
	"slices"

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
	if repo == nil {
		return nil, git.ErrNoRepo
	}
	list, err := loadRemovalList(opts.Config)
	if err != nil {
		return nil, err
	}
	compared := removal.Options{Base: opts.Base, Head: opts.Head, Staged: opts.Staged, Names: opts.Names, Role: list.role}
	found, err := removal.Find(ctx, repo, compared)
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
		if item.Severity == severityOff {
			continue
		}
		checked := checkedItem{removalItem: item, findings: byItem[item]}
		if item.MustChange {
			checked.checkMustChange(found)
		}
		r.items = append(r.items, checked)
	}
	return r, nil
}

// Findings lists what was left behind, with a warning for each unreadable file.
func (r *RemovalReport) Findings() (findings []Finding) {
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
