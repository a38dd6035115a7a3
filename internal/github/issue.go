package github

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"

	api "github.com/google/go-github/v93/github"
)

// Issue is an issue, or the part of a pull request that is one.
type Issue struct {
	Number    int
	Title     string
	Body      string
	URL       string
	Open      bool
	Pull      bool
	Labels    []string
	Milestone string
}

// Milestone is a named set of issues.
type Milestone struct {
	Number int
	Title  string
}

// Issue looks up an issue or a pull request. The error for an unknown number matches ErrNotFound.
func (c *Client) Issue(ctx context.Context, number int) (Issue, error) {
	reply, err := get[*api.Issue](ctx, c, c.path("issues/%d", number))
	if err != nil {
		return Issue{}, err
	}
	return c.issueOf(reply)
}

// OpenWithLabel lists the open issues that have a label. A server may add
// others, so the caller looks at each issue's labels again.
func (c *Client) OpenWithLabel(ctx context.Context, label string) ([]Issue, error) {
	if strings.Contains(label, ",") { // would be read as two labels
		return c.openIssues(ctx, "")
	}
	return c.openIssues(ctx, "&labels="+url.QueryEscape(label))
}

// OpenInMilestone is OpenWithLabel for a milestone.
func (c *Client) OpenInMilestone(ctx context.Context, milestone Milestone) ([]Issue, error) {
	return c.openIssues(ctx, "&milestone="+strconv.Itoa(milestone.Number))
}

func (c *Client) openIssues(ctx context.Context, filter string) ([]Issue, error) {
	replies, err := pages[[]*api.Issue](ctx, c, c.path("issues?state=open&per_page=100%s", filter))
	var issues []Issue
	for _, reply := range slices.Concat(replies...) {
		issue, err := c.issueOf(reply)
		if err != nil {
			return nil, err
		}
		if issue.Open && !issue.Pull {
			issues = append(issues, issue)
		}
	}
	return issues, err
}

func (c *Client) issueOf(reply *api.Issue) (Issue, error) {
	if reply.GetNumber() == 0 {
		return Issue{}, c.badReply("an issue has no number")
	}
	issue := Issue{
		Number: reply.GetNumber(), Title: reply.GetTitle(), Body: reply.GetBody(), URL: reply.GetHTMLURL(),
		Open: reply.GetState() != "closed", Pull: reply.IsPullRequest(), Milestone: reply.GetMilestone().GetTitle(),
	}
	for _, label := range reply.Labels {
		issue.Labels = append(issue.Labels, label.GetName())
	}
	return issue, nil
}

// Labels lists the names of the repository's labels.
func (c *Client) Labels(ctx context.Context) ([]string, error) {
	replies, err := pages[[]*api.Label](ctx, c, c.path("labels?per_page=100"))
	var names []string
	for _, label := range slices.Concat(replies...) {
		names = append(names, label.GetName())
	}
	return names, err
}

// Milestones lists the repository's milestones, closed ones too.
func (c *Client) Milestones(ctx context.Context) ([]Milestone, error) {
	replies, err := pages[[]*api.Milestone](ctx, c, c.path("milestones?state=all&per_page=100"))
	var milestones []Milestone
	for _, milestone := range slices.Concat(replies...) {
		milestones = append(milestones, Milestone{milestone.GetNumber(), milestone.GetTitle()})
	}
	return milestones, err
}
