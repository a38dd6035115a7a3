package release

import (
	"context"
	"slices"
	"strings"

	"devtool/internal/github"
)

// job is the Actions job that we run in, if any.
type job struct{ run, id string }

// ownChecks finds the job's own check run, and no other of its workflow.
func (j job) ownChecks(checks []github.Check) []github.Check {
	var named, inProgress []github.Check
	for _, c := range checks {
		if c.Finished {
			continue
		}
		sameRun := c.Run != "" && c.Run == j.run
		runUnknown := c.Run == "" || j.run == ""
		if (sameRun || runUnknown) && j.isCalled(c.Name) {
			named = append(named, c)
		}
		if sameRun && c.State == "in_progress" {
			inProgress = append(inProgress, c)
		}
	}
	// The job has a `name:`, which Actions does not tell us. If it is the only one in progress, it is ours.
	if named == nil && len(inProgress) == 1 {
		return inProgress
	}
	return named
}

// isCalled knows "caller / job (linux)", which is a matrix job of a reusable workflow.
func (j job) isCalled(checkName string) bool {
	name, _, _ := strings.Cut(checkName, " (")
	return j.id != "" && (name == j.id || strings.HasSuffix(name, " / "+j.id))
}

// failedInEarlierRun reports whether c is this job's failure in another run. Those stay
// on the commit, and would fail every later run. The name alone is no proof, as
// two workflows may each have a job called "check".
func (j job) failedInEarlierRun(ctx context.Context, client *github.Client, own []github.Check, c github.Check) (bool, error) {
	sameName := slices.ContainsFunc(own, func(o github.Check) bool { return o.Name == c.Name })
	failed := c.Finished && !c.Good()
	otherRun := c.Run != "" && j.run != "" && c.Run != j.run
	if !sameName || !failed || !otherRun {
		return false, nil
	}
	ours, err := client.WorkflowOf(ctx, j.run)
	if err != nil {
		return false, err
	}
	theirs, err := client.WorkflowOf(ctx, c.Run)
	return err == nil && ours == theirs, err
}
