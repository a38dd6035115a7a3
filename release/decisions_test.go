package release

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"devtool/internal/config"
	"devtool/internal/git"
	"devtool/internal/github"
	"devtool/internal/report"
)

// reviewed makes a pull request by "author" from words such as "a:APPROVED" and "b:APPROVED:old".
func reviewed(reviews string) pull {
	p := pull{Merged: github.Merged{Author: github.Account{Login: "author"}, Head: "head"}}
	for word := range strings.FieldsSeq(reviews) {
		parts := append(strings.Split(word, ":"), "head")
		by := github.Account{Login: parts[0], Bot: parts[0] == "bot"}
		p.Reviews = append(p.Reviews, github.Review{By: by, State: github.ReviewState(parts[1]), Commit: git.ID(parts[2]), CanPush: parts[0] != "public"})
	}
	return p
}

func TestWhichReviewsCount(t *testing.T) {
	for reviews, want := range map[string]string{
		"a:APPROVED b:APPROVED":                     "{[a b] [] 0}",
		"public:APPROVED":                           "{[] [] 0}",
		"a:APPROVED public:CHANGES_REQUESTED":       "{[a] [] 0}",
		"a:APPROVED A:APPROVED":                     "{[a] [] 0}",
		"Author:APPROVED :APPROVED bot:APPROVED":    "{[] [] 0}",
		"a:APPROVED a:COMMENTED a:PENDING":          "{[a] [] 0}",
		"a:CHANGES_REQUESTED a:APPROVED":            "{[a] [] 0}",
		"a:APPROVED a:CHANGES_REQUESTED:old":        "{[] [a] 0}",
		"a:CHANGES_REQUESTED a:COMMENTED":           "{[] [a] 0}",
		"a:APPROVED a:DISMISSED":                    "{[] [] 0}",
		"a:CHANGES_REQUESTED a:DISMISSED":           "{[] [] 0}",
		"a:APPROVED:old b:APPROVED: c:APPROVED":     "{[c] [] 2}",
		"a:CHANGES_REQUESTED:old a:APPROVED:recent": "{[] [] 1}",
	} {
		if got := fmt.Sprint(countReviews(reviewed(reviews), config.Release{})); got != want {
			t.Errorf("%s: got %s, want %s", reviews, got, want)
		}
	}
	if got := countReviews(reviewed("a:APPROVED:old"), config.Release{CountStale: true}); len(got.approvers) != 1 {
		t.Errorf("with count_stale: got %v", got)
	}
}

func TestTrailersCountEachOtherPersonOnce(t *testing.T) {
	p := reviewed("a:APPROVED")
	p.commits = []git.Commit{{Author: "The Writer", AuthorEmail: "writer@example.com", Body: `Not Reviewed-by: x
Reviewed-by: W <writer@example.com>
Reviewed-by: @author
Reviewed-by: Someone <1+a@users.noreply.github.com>
Reviewed-by: Second <second@example.com>
reviewed-by: second@example.com
Reviewed-by:
`}}
	if got := fmt.Sprint(countReviews(p, config.Release{CountTrailers: true}).approvers); got != "[a Second <second@example.com>]" {
		t.Errorf("got %s", got)
	}
	if got := countReviews(p, config.Release{}).approvers; len(got) != 1 {
		t.Errorf("they count unasked: %v", got)
	}
}

func TestOnlyTheGatesOwnJobIsLeftOut(t *testing.T) {
	running := func(name, run string) github.Check { return github.Check{Name: name, Run: run, State: "in_progress"} }
	for want, checks := range map[string][]github.Check{
		"test":         {running("gate", "7"), running("test", "7")},
		"gate":         {running("call / gate (linux)", "7"), running("gate", "6")},
		"lint":         {running("Release gate", "7"), {Name: "lint", Run: "7", State: "failure", Finished: true}},
		"One Or other": {running("One", "7"), running("Or other", "7")},
		"Queued":       {{Name: "Queued", Run: "7", State: "queued"}},
	} {
		var names []string
		for _, c := range checks {
			if !slices.Contains(job{"7", "gate"}.ownChecks(checks), c) {
				names = append(names, c.Name)
			}
		}
		if got := strings.Join(names, " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestHowAGateEnds(t *testing.T) {
	for _, c := range []struct {
		policy   policy
		found    report.Severity
		err      error
		status   Status
		severity report.Severity
	}{
		{policy{}, report.Error, nil, Fail, report.Error},
		{policy{}, report.Warning, nil, Pass, report.Warning},
		{policy{severity: report.Warning}, report.Error, nil, Pass, report.Warning},
		{policy{severity: report.Warning, strict: true}, report.Error, nil, Fail, report.Warning},
		{policy{severity: report.Notice}, report.Error, errors.New("down"), Error, report.Error},
		{policy{waiver: "waived"}, report.Error, nil, Waived, report.Notice},
		{policy{waiver: "waived"}, report.Notice, nil, Pass, report.Notice},
	} {
		gate, findings := c.policy.apply("id", outcome{findings: []report.Finding{{Severity: c.found}}}, c.err)
		if gate.Status != c.status || findings[0].Severity != c.severity || findings[len(findings)-1].Rule != "id" {
			t.Errorf("%+v: got %v, %v", c, gate, findings)
		}
	}
}
