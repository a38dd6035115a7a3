package release

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"devtool/internal/github"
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
		if !namesIssue(pull.Title, pull.Number, otherTracker) && !isBot(pull.Author, s.settings.Bots) {
			o.add(report.Error, fmt.Sprintf("the title of pull request #%d names no issue: %s", pull.Number, pull.Title), titleHint)
		}
	}
	all := words.Count(len(p.merged), "pull request") + " " + p.history.start.String()
	return o.withSummary("no title lacks an issue: "+all, fmt.Sprintf("no issue in the title: %d of %s", o.failures(), all)), nil
}

const titleHint = `edit the title to name it, as in "Fix the crash (#123)"; release.issue_pattern adds another tracker's form`

// namesIssue reports whether the title of pull request number names an issue. Its own number is none.
func namesIssue(title string, number int, otherTracker *regexp.Regexp) bool {
	isOther := func(match []string) bool { return match[1] != strconv.Itoa(number) }
	return slices.ContainsFunc(issueReference().FindAllStringSubmatch(title, -1), isOther) || otherTracker.FindString(title) != ""
}

func checkTitle(_ context.Context, s *changeState) (outcome, error) {
	login, isApp := strings.CutSuffix(s.Author, "[bot]")
	switch {
	case s.Title == "":
		return skip("no title is known; pass --title TEXT"), nil
	case isBot(github.Account{Login: login, Bot: isApp}, s.settings.Bots):
		return skip("%s is a bot, whose titles need no issue", s.Author), nil
	}
	otherTracker, err := regexp.Compile(s.settings.IssuePattern)
	if err != nil {
		return outcome{}, err
	}
	var o outcome
	if !namesIssue(s.Title, s.Number, otherTracker) {
		o.add(report.Error, "the title names no issue: "+s.Title, titleHint)
	}
	return o.withSummary("the title names an issue", "the title names no issue"), nil
}
