package release

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"sync"

	"devtool/internal/report"
	"devtool/internal/words"
)

// issueReference matches #12, owner/name#12, GH-12 and an issue's address.
var issueReference = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)(?:#|\bGH-|/issues/)([1-9]\d*)\b`) })

func checkIssueRefs(_ context.Context, s *checkState) (outcome, error) {
	p, err := s.pulls()
	if err != nil {
		return outcome{}, err
	}
	if len(p.merged) == 0 {
		return skip("no pull request among the %s", p.history), nil
	}
	otherTracker, err := regexp.Compile(s.settings.IssuePattern)
	if err != nil {
		return outcome{}, err
	}
	var o outcome
	for _, pull := range p.merged {
		named := slices.ContainsFunc(issueReference().FindAllStringSubmatch(pull.Title, -1), func(match []string) bool {
			return match[1] != strconv.Itoa(pull.Number)
		})
		named = named || otherTracker.FindString(pull.Title) != ""
		if !named && !isBot(pull.Author, s.settings.Bots) {
			o.add(report.Error, fmt.Sprintf("the title of pull request #%d names no issue: %s", pull.Number, pull.Title),
				"edit the title to name it, as in \"Fix the crash (#123)\"; release.issue_pattern adds another tracker's form")
		}
	}
	all := words.Count(len(p.merged), "pull request") + " " + p.history.start.String()
	return o.withSummary("no title lacks an issue: "+all, fmt.Sprintf("no issue in the title: %d of %s", o.failures(), all)), nil
}
