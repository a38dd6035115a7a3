package release

import (
	"context"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"devtool/internal/github"
	"devtool/internal/report"
	"devtool/internal/ui"
)

func checkCI(ctx context.Context, s *survey) (outcome, error) {
	client, err := s.github()
	if err != nil {
		return outcome{}, err
	}
	checks, err := client.Checks(ctx, s.commit)
	if err != nil {
		return outcome{}, err
	}
	checks = job{os.Getenv("GITHUB_RUN_ID"), os.Getenv("GITHUB_JOB")}.others(checks)
	checks = slices.DeleteFunc(checks, func(c github.Check) bool { return matchesAny(s.settings.IgnoreChecks, c.Name) })
	if len(checks) == 0 {
		o := skip("no check has run on the commit; have your CI report to GitHub")
		o.add(report.Warning, "no check run or status vouches for commit "+s.commit.Short(), "")
		return o, nil
	}
	var o outcome
	for _, c := range checks {
		state := strings.ReplaceAll(c.State, "_", " ")
		switch {
		case !c.Finished:
			o.add(report.Error, strings.TrimSpace(fmt.Sprintf("check %q is unfinished (%s) %s", c.Name, state, c.URL)),
				"wait for it, in Actions with `needs:`; name a check that waits for this one in release.ignore_checks")
		case !c.Good():
			o.add(report.Error, strings.TrimSpace(fmt.Sprintf("check %q failed (%s) %s", c.Name, state, c.URL)), "fix it or run it again")
		}
	}
	all := ui.Count(len(checks), "check")
	return o.summed(all+" passed", fmt.Sprintf("%d of %s failed or unfinished", o.failures(), all)), nil
}

// job is the Actions job that we run in, if any.
type job struct{ run, id string }

// others leaves out the job's own check run, and no other of its workflow.
func (j job) others(checks []github.Check) []github.Check {
	running := func(c github.Check) bool { return !c.Finished && c.Run != "" && c.Run == j.run }
	named := func(c github.Check) bool {
		// "caller / job (linux)" is a matrix job of a reusable workflow.
		name, _, _ := strings.Cut(c.Name, " (")
		here := running(c) || !c.Finished && (c.Run == "" || j.run == "")
		return here && j.id != "" && (name == j.id || strings.HasSuffix(name, " / "+j.id))
	}
	rest := slices.DeleteFunc(slices.Clone(checks), named)
	if len(rest) < len(checks) {
		return rest
	}
	// The job has a `name:`, which Actions does not tell us. If it is the only one in progress, it is ours.
	rest = slices.DeleteFunc(rest, func(c github.Check) bool { return running(c) && c.State == "in_progress" })
	if len(rest) == len(checks)-1 {
		return rest
	}
	return checks
}

// matchesAny compares name with patterns in which * stands for any text.
func matchesAny(patterns []string, name string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matched, _ := regexp.MatchString("^"+strings.ReplaceAll(regexp.QuoteMeta(pattern), `\*`, ".*")+"$", name) // quoted, so valid
		return matched
	})
}
