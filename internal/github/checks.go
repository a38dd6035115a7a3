package github

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	"devtool/internal/git"
)

// Check is a check run or a commit status.
type Check struct {
	Name     string
	State    string // GitHub's word, such as "timed_out" or "queued"
	Finished bool
	URL      string
	Run      string // the id of the Actions run that it is a job of, if it is one
}

// Good reports whether the check ended without objection.
func (c Check) Good() bool {
	return c.Finished && slices.Contains([]string{"success", "neutral", "skipped"}, c.State)
}

type restCheckRun struct {
	Name, Status, Conclusion string
	HTMLURL                  string `json:"html_url"`
	DetailsURL               string `json:"details_url"`
}

// The pointers of these two tell a page without checks from JSON that is no such page.
type (
	restCheckRuns struct {
		Total *int           `json:"total_count"`
		Runs  []restCheckRun `json:"check_runs"`
	}
	restStatuses struct {
		State    *string // of no other use: it is "pending" when there are no statuses
		Total    int     `json:"total_count"`
		Statuses []struct {
			Context, State string
			TargetURL      string `json:"target_url"`
		}
	}
)

// Checks lists the latest check runs and statuses of a commit.
func (c *Client) Checks(ctx context.Context, id git.ID) ([]Check, error) {
	runs, err := c.checkRuns(ctx, id)
	if err != nil {
		return nil, c.explainMissingCommit(id, err)
	}
	statuses, err := c.statuses(ctx, id)
	if err != nil {
		return nil, c.explainMissingCommit(id, err)
	}
	return append(runs, statuses...), nil
}

func (c *Client) checkRuns(ctx context.Context, id git.ID) (checks []Check, err error) {
	pages, err := getPages[restCheckRuns](ctx, c, c.path("commits/%s/check-runs?per_page=100", id))
	if err != nil {
		return nil, err
	}
	for _, page := range pages {
		for _, run := range page.Runs {
			checks = append(checks, run.check())
		}
	}
	first := pages[0]
	blank := first.Total == nil && first.Runs == nil
	if blank || first.Total != nil && len(checks) < *first.Total {
		return nil, c.badReply("check runs are missing from it")
	}
	return checks, nil
}

func (c *Client) statuses(ctx context.Context, id git.ID) (checks []Check, err error) {
	pages, err := getPages[restStatuses](ctx, c, c.path("commits/%s/status?per_page=100", id))
	if err != nil {
		return nil, err
	}
	for _, page := range pages {
		for _, status := range page.Statuses {
			checks = append(checks, Check{Name: status.Context, State: status.State, Finished: status.State != "pending", URL: status.TargetURL})
		}
	}
	first := pages[0]
	blank := first.State == nil && first.Statuses == nil
	if blank || len(checks) < first.Total {
		return nil, c.badReply("statuses are missing from it")
	}
	return checks, nil
}

// WorkflowOf gives the id of the workflow that an Actions run is of.
func (c *Client) WorkflowOf(ctx context.Context, run string) (int64, error) {
	type restRun struct {
		Workflow int64 `json:"workflow_id"`
	}
	reply, err := get[restRun](ctx, c, c.path("actions/runs/%s", url.PathEscape(run)))
	if err == nil && reply.Workflow == 0 {
		err = c.badReply("a run has no workflow")
	}
	return reply.Workflow, err
}

func (run restCheckRun) check() Check {
	check := Check{
		Name:     run.Name,
		State:    cmp.Or(run.Conclusion, run.Status),
		Finished: run.Status == "completed",
		URL:      cmp.Or(run.HTMLURL, run.DetailsURL),
	}
	if _, rest, ok := strings.Cut(run.DetailsURL+"/"+run.HTMLURL, "/actions/runs/"); ok {
		check.Run, _, _ = strings.Cut(rest, "/")
	}
	return check
}
