package github

import (
	"cmp"
	"context"
	"net/url"
	"slices"
	"strings"

	api "github.com/google/go-github/v93/github"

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

// Checks lists the latest check runs and statuses of a commit.
func (c *Client) Checks(ctx context.Context, id git.ID) ([]Check, error) {
	runs, err := pages[api.ListCheckRunsResults](ctx, c, c.path("commits/%s/check-runs?per_page=100", id))
	if err != nil {
		return nil, c.aboutCommit(id, err)
	}
	var checks []Check
	for _, page := range runs {
		for _, run := range page.CheckRuns {
			checks = append(checks, checkOf(run))
		}
	}
	if runs[0].Total == nil && runs[0].CheckRuns == nil || len(checks) < runs[0].GetTotal() {
		return nil, c.badReply("check runs are missing from it")
	}
	// The combined state is no use: it is "pending" when there are no statuses.
	combined, err := pages[api.CombinedStatus](ctx, c, c.path("commits/%s/status?per_page=100", id))
	if err != nil {
		return nil, c.aboutCommit(id, err)
	}
	expected := len(checks) + combined[0].GetTotalCount()
	for _, page := range combined {
		for _, status := range page.Statuses {
			state := status.GetState()
			checks = append(checks, Check{Name: status.GetContext(), State: state, Finished: state != "pending", URL: status.GetTargetURL()})
		}
	}
	if combined[0].State == nil && combined[0].Statuses == nil || len(checks) < expected {
		return nil, c.badReply("statuses are missing from it")
	}
	return checks, nil
}

// WorkflowOf gives the id of the workflow that an Actions run is of.
func (c *Client) WorkflowOf(ctx context.Context, run string) (int64, error) {
	reply, err := get[*api.WorkflowRun](ctx, c, c.path("actions/runs/%s", url.PathEscape(run)))
	if err == nil && reply.GetWorkflowID() == 0 {
		err = c.badReply("a run has no workflow")
	}
	return reply.GetWorkflowID(), err
}

func checkOf(run *api.CheckRun) Check {
	check := Check{Name: run.GetName(), State: cmp.Or(run.GetConclusion(), run.GetStatus()),
		Finished: run.GetStatus() == "completed", URL: cmp.Or(run.GetHTMLURL(), run.GetDetailsURL())}
	if _, rest, ok := strings.Cut(run.GetDetailsURL()+"/"+run.GetHTMLURL(), "/actions/runs/"); ok {
		check.Run, _, _ = strings.Cut(rest, "/")
	}
	return check
}
