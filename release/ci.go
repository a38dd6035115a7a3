package release

import (
	"context"
	"fmt"
	"os"
	"slices"
	"strings"

	"devtool/internal/github"
	"devtool/internal/glob"
	"devtool/internal/report"
	"devtool/internal/words"
)

func checkCI(ctx context.Context, s *checkState) (outcome, error) {
	client, err := s.github()
	if err != nil {
		return outcome{}, err
	}
	checks, err := client.Checks(ctx, s.commit)
	if err != nil {
		return outcome{}, err
	}
	self := job{os.Getenv("GITHUB_RUN_ID"), os.Getenv("GITHUB_JOB")}
	own := self.ownChecks(checks)
	var o outcome
	counted := 0
	for _, c := range checks {
		if slices.Contains(own, c) || isIgnored(s.settings.IgnoreChecks, c) {
			continue
		}
		earlier, lookupErr := self.failedInEarlierRun(ctx, client, own, c)
		if earlier {
			continue
		}
		counted++
		state := strings.ReplaceAll(c.State, "_", " ")
		switch {
		case !c.Finished:
			o.add(report.Error, strings.TrimSpace(fmt.Sprintf("check %q is unfinished (%s) %s", c.Name, state, c.URL)),
				"wait for it, in Actions with `needs:`; name a check that waits for this one in release.ignore_checks")
		case !c.Good():
			hint := "fix it or run it again"
			if lookupErr != nil {
				hint = fmt.Sprintf("if it is an earlier run of this job, give the token `actions: read`; "+
					"asking for its workflow failed: %v", lookupErr)
			}
			o.add(report.Error, strings.TrimSpace(fmt.Sprintf("check %q failed (%s) %s", c.Name, state, c.URL)), hint)
		}
	}
	if counted == 0 {
		o = skip("no check has run on the commit; have your CI report to GitHub")
		o.add(report.Warning, "no check run or status vouches for commit "+s.commit.Short(), "")
		return o, nil
	}
	all := words.Count(counted, "check")
	return o.withSummary(all+" passed", fmt.Sprintf("%d of %s failed or unfinished", o.failures(), all)), nil
}

func isIgnored(patterns []string, check github.Check) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return glob.MatchText(pattern, check.Name) })
}
