package release

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/github"
	"devtool/internal/report"
	"devtool/release/internal/tracker"
)

// backlog is the open issues that belong to this release.
type backlog struct {
	issues []planned
	source string   // the repository or the file
	labels []string // all that the source knows
	// marked is whether the source has any of this release's labels and milestones.
	marked bool
	// exported means that labels holds only those in use, so an absent one proves nothing.
	exported bool
	mayBeCut bool
}

// planned is an issue, with the label or milestone that ties it to the release.
type planned struct {
	tracker.Issue
	label, milestone string
}

func (p planned) describe() string {
	tie := p.label
	if tie == "" {
		tie = "milestone " + p.milestone
	}
	return strings.TrimSpace(fmt.Sprintf("%s is open (%s): %s %s", p.ID, tie, p.Title, p.URL))
}

func (s *survey) readBacklog(ctx context.Context) (b backlog, err error) {
	if err := s.requireVersion(); err != nil {
		return b, err
	}
	labels, milestones := s.version.Expand(s.settings.ScopeLabels), s.version.Expand(s.settings.Milestones)
	var open []tracker.Issue
	if s.options.Issues != nil {
		b, open, err = exportedIssues(*s.options.Issues, slices.Concat(labels, milestones))
	} else {
		b, open, err = s.forgeIssues(ctx, labels, milestones)
	}
	seen := map[string]bool{}
	for _, issue := range open { // a server may have ignored the filter
		p := planned{issue, tracker.Match(issue.Labels, labels), tracker.Match(issue.Milestones, milestones)}
		if key := p.describe() + strings.Join(p.Labels, ","); p.label+p.milestone != "" && !seen[key] {
			seen[key], b.issues = true, append(b.issues, p)
		}
	}
	return b, err
}

func exportedIssues(file Export, marks []string) (backlog, []tracker.Issue, error) {
	text, err := file.Read()
	if err != nil {
		return backlog{}, nil, errs.Errorf("cannot read --issues: %w", err)
	}
	export, err := tracker.Parse(file.Name, text)
	b := backlog{source: file.Name, labels: export.Names, exported: true, mayBeCut: export.MayBeCut, marked: tracker.Match(export.Names, marks) != ""}
	return b, export.Open, err
}

// forgeIssues asks only for what carries this release's marks, so that the
// size of the whole backlog costs nothing.
func (s *survey) forgeIssues(ctx context.Context, labels, milestones []string) (b backlog, open []tracker.Issue, err error) {
	client, err := s.github()
	if err != nil {
		return b, nil, err
	}
	b.source = client.String()
	if b.labels, err = client.Labels(ctx); err != nil {
		return b, nil, err
	}
	known, err := client.Milestones(ctx)
	collect := func(found []github.Issue, failure error) {
		b.marked, err = true, failure
		for _, i := range found {
			open = append(open, tracker.Issue{ID: fmt.Sprint("#", i.Number), Title: i.Title, URL: i.URL, Labels: i.Labels, Milestones: []string{i.Milestone}})
		}
	}
	for _, label := range b.labels {
		if err == nil && tracker.Match([]string{label}, labels) != "" {
			collect(client.OpenWithLabel(ctx, label))
		}
	}
	for _, milestone := range known {
		if err == nil && tracker.Match([]string{milestone.Title}, milestones) != "" {
			collect(client.OpenInMilestone(ctx, milestone))
		}
	}
	return b, open, err
}

// caveats starts an outcome with the reasons why finding no issue may mean little.
func (s *survey) caveats(b backlog) (o outcome) {
	if b.mayBeCut {
		o.add(report.Warning, b.source+" holds exactly as many issues as gh lists by default, so some may be missing", "write it with `"+tracker.GHCommand+"`")
	}
	if b.marked {
		return o
	}
	labels := s.version.Expand(s.settings.ScopeLabels)
	o.summary = fmt.Sprintf("%s has no label or milestone for %s", b.source, s.version)
	// An export of open issues lacks the label when all is done.
	o.skipped = !b.exported
	o.add(report.Warning, fmt.Sprintf("%s, so no issue could block it (looked for the label %s)", o.summary, strings.Join(labels, " or ")),
		"label what must ship, or set release.scope_labels or release.milestones")
	return o
}
