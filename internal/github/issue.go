package github

import (
	"context"
	"net/url"
	"slices"
	"strconv"
	"strings"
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

type restIssue struct {
	Number             int
	Title, Body, State string
	URL                string `json:"html_url"`
	Labels             []restLabel
	Milestone          Milestone
	Pull               *struct{} `json:"pull_request"`
}

type restLabel struct{ Name string }

// Issue looks up an issue or a pull request. The error for an unknown number matches ErrNotFound.
func (c *Client) Issue(ctx context.Context, number int) (Issue, error) {
	reply, err := get[restIssue](ctx, c, c.path("issues/%d", number))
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
	replies, err := getPages[[]restIssue](ctx, c, c.path("issues?state=open&per_page=100%s", filter))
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

func (c *Client) issueOf(reply restIssue) (Issue, error) {
	if reply.Number == 0 {
		return Issue{}, c.badReply("an issue has no number")
	}
	issue := Issue{
		Number:    reply.Number,
		Title:     reply.Title,
		Body:      reply.Body,
		URL:       reply.URL,
		Open:      reply.State != "closed",
		Pull:      reply.Pull != nil,
		Milestone: reply.Milestone.Title,
	}
	for _, label := range reply.Labels {
		issue.Labels = append(issue.Labels, label.Name)
	}
	return issue, nil
}

// Labels lists the names of the repository's labels.
func (c *Client) Labels(ctx context.Context) ([]string, error) {
	replies, err := getPages[[]restLabel](ctx, c, c.path("labels?per_page=100"))
	var names []string
	for _, label := range slices.Concat(replies...) {
		names = append(names, label.Name)
	}
	return names, err
}

// Milestones lists the repository's milestones, closed ones too.
func (c *Client) Milestones(ctx context.Context) ([]Milestone, error) {
	replies, err := getPages[[]Milestone](ctx, c, c.path("milestones?state=all&per_page=100"))
	return slices.Concat(replies...), err
}
