package release

import (
	"cmp"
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
	issues []scopedIssue
	source string   // the repository or the file
	labels []string // all that the source knows
	// knowsRelease is whether the source has any of this release's labels and milestones.
	knowsRelease bool
	// exported means that labels holds only those in use, so an absent one proves nothing.
	exported bool
	mayBeCut bool
}

// scopedIssue is an issue, with the label or milestone that ties it to the release.
type scopedIssue struct {
	tracker.Issue
	label, milestone string
}

func (p scopedIssue) describe() string {
	reason := cmp.Or(p.label, "milestone "+p.milestone)
	return strings.TrimSpace(fmt.Sprintf("%s is open (%s): %s %s", p.ID, reason, p.Title, p.URL))
}

func (s *checkState) readBacklog(ctx context.Context) (b backlog, err error) {
	if err := s.requireVersion(); err != nil {
		return b, err
	}
	labels := s.version.Expand(s.settings.ScopeLabels)
	milestones := s.version.Expand(s.settings.Milestones)
	var open []tracker.Issue
	if s.options.Issues != nil {
		b, open, err = exportedIssues(*s.options.Issues, slices.Concat(labels, milestones))
	} else {
		b, open, err = s.githubIssues(ctx, labels, milestones)
	}
	seen := map[string]bool{}
	for _, issue := range open { // a server may have ignored the filter
		p := scopedIssue{issue, tracker.Match(issue.Labels, labels), tracker.Match(issue.Milestones, milestones)}
		inRelease := p.label != "" || p.milestone != ""
		key := p.describe() + strings.Join(p.Labels, ",") // an export's ids need not be unique
		if inRelease && !seen[key] {
			seen[key] = true
			b.issues = append(b.issues, p)
		}
	}
	return b, err
}

func exportedIssues(file Export, releaseNames []string) (backlog, []tracker.Issue, error) {
	if file.Read == nil {
		return backlog{}, nil, errs.Errorf("the export of issues has no Read function")
	}
	text, err := file.Read()
	if err != nil {
		return backlog{}, nil, errs.Errorf("cannot read --issues: %w", err)
	}
	export, err := tracker.Parse(file.Name, text)
	b := backlog{
		source:       file.Name,
		labels:       export.Names,
		knowsRelease: tracker.HasAny(export.Names, releaseNames...),
		exported:     true,
		mayBeCut:     export.MayBeCut,
	}
	return b, export.Open, err
}

// githubIssues asks only for what has this release's labels and milestones, so
// that the size of the whole backlog costs nothing.
func (s *checkState) githubIssues(ctx context.Context, labels, milestones []string) (b backlog, open []tracker.Issue, err error) {
	client, err := s.github()
	if err != nil {
		return b, nil, err
	}
	b.source = client.String()
	if b.labels, err = client.Labels(ctx); err != nil {
		return b, nil, err
	}
	known, err := client.Milestones(ctx)
	if err != nil {
		return b, nil, err
	}
	for _, label := range b.labels {
		if !tracker.HasAny([]string{label}, labels...) {
			continue
		}
		found, err := client.OpenWithLabel(ctx, label)
		if err != nil {
			return b, nil, err
		}
		b.knowsRelease = true
		open = append(open, trackerIssues(found)...)
	}
	for _, milestone := range known {
		if !tracker.HasAny([]string{milestone.Title}, milestones...) {
			continue
		}
		found, err := client.OpenInMilestone(ctx, milestone)
		if err != nil {
			return b, nil, err
		}
		b.knowsRelease = true
		open = append(open, trackerIssues(found)...)
	}
	return b, open, nil
}

func trackerIssues(found []github.Issue) (issues []tracker.Issue) {
	for _, issue := range found {
		issues = append(issues, tracker.Issue{
			ID:         fmt.Sprint("#", issue.Number),
			Title:      issue.Title,
			URL:        issue.URL,
			Labels:     issue.Labels,
			Milestones: []string{issue.Milestone},
		})
	}
	return issues
}

// backlogWarnings starts an outcome with the reasons why finding no issue may mean little.
func (s *checkState) backlogWarnings(b backlog) (o outcome) {
	if b.mayBeCut {
		o.add(report.Warning, b.source+" holds exactly as many issues as gh lists by default, so some may be missing",
			"write it with `"+tracker.GHCommand+"`")
	}
	if b.knowsRelease {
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
