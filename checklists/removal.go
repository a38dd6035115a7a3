package checklists

import (
	"context"
	"maps"
	"slices"
	"strings"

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
	// Mask hides the secrets in a line before it is quoted. Without it, lines are quoted as they are.
	Mask func(text string) string
}

// RemovalReport is the checklist, filled in.
type RemovalReport struct {
	// Unreadable lists the files that are missing or damaged, and so could not be searched.
	Unreadable []string

	unchecked []report.Finding // for those, and for the files that are too large or do not parse
	removed   []*removal.Thing
	items     []checkedItem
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
	if opts.Mask == nil {
		opts.Mask = strings.Clone
	}
	compared := removal.Options{Base: opts.Base, Head: opts.Head, Staged: opts.Staged, Names: opts.Names, Role: list.role, Mask: opts.Mask}
	found, err := removal.Find(ctx, repo, compared)
	if err != nil {
		return nil, err
	}
	r := &RemovalReport{removed: found.Things}
	for _, name := range slices.DeleteFunc(slices.Sorted(maps.Keys(found.Unchecked)), list.allowed.has) {
		r.unchecked = append(r.unchecked, uncheckedFinding(name, found.Unchecked[name]))
		if found.Unchecked[name] == removal.Unreadable {
			r.Unreadable = append(r.Unreadable, name)
		}
	}
	byItem := map[*removalItem][]quotedFinding{}
	for _, left := range found.Leftovers {
		if item := list.owner(left); item != nil {
			byItem[item] = append(byItem[item], quotedFinding{item.finding(left), quotedText(left, opts.Mask)})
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

// A mention far along its line is quoted with only a little before it.
const (
	farAlong    = 120
	quoteLeadIn = 30
)

// quotedText masks the line before it cuts it, as half of a secret would not be known for one.
func quotedText(left removal.Leftover, mask func(string) string) string {
	text := mask(left.Text)
	if left.Column > farAlong && left.Column < len(text) {
		return "…" + strings.ToValidUTF8(text[left.Column-quoteLeadIn:], "")
	}
	return strings.TrimSpace(text)
}

// Findings lists what was left behind, with a warning for each file that was not checked.
func (r *RemovalReport) Findings() (findings []Finding) {
	for _, item := range r.items {
		findings = append(findings, item.plainFindings()...)
	}
	return append(findings, r.unchecked...)
}

func (item checkedItem) plainFindings() (findings []report.Finding) {
	for _, f := range item.findings {
		findings = append(findings, f.Finding)
	}
	return findings
}
