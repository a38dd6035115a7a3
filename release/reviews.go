package release

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"devtool/internal/config"
	"devtool/internal/github"
	"devtool/internal/report"
	"devtool/internal/words"
)

func checkReviews(_ context.Context, s *survey) (outcome, error) {
	p, err := s.pulls()
	if err != nil {
		return outcome{}, err
	}
	var o outcome
	if len(p.merged) == 0 {
		o = skip("no pull request among the %s", p.history)
	}
	if p.direct > 0 {
		o.add(report.Warning, words.Count(p.direct, "commit")+" came without a pull request, so no review could be checked", "")
	}
	if o.skipped {
		return o, nil
	}
	for _, pull := range p.merged {
		t := tally(pull, s.settings)
		var faults []string
		hint := "a review after the merge counts too; else set release.approvals, or add a waiver"
		if len(t.approvers) < s.settings.Approvals {
			fault := fmt.Sprintf("%d of %s", len(t.approvers), words.Count(s.settings.Approvals, "required approval"))
			if t.stale > 0 {
				fault += fmt.Sprintf(" (and %d stale)", t.stale)
				hint = "an approval given before the last push is stale; release.count_stale = true counts it"
			}
			faults = append(faults, fault)
		}
		if len(t.objectors) > 0 {
			faults = append(faults, "changes requested by "+strings.Join(t.objectors, ", "))
		}
		if faults != nil {
			o.add(report.Error, fmt.Sprintf("pull request #%d has %s: %s", pull.Number, strings.Join(faults, " and "), pull.Title), hint)
		}
	}
	all := words.Count(len(p.merged), "pull request") + " " + p.history.start.String()
	return o.summed("approved: "+all, fmt.Sprintf("not approved: %d of %s", o.failures(), all)), nil
}

// standing is where a pull request's reviewers stand.
type standing struct {
	approvers, objectors []string
	stale                int
}

// tally counts each person's last review that is not a comment. A dismissal
// clears it, and does not revive an earlier one.
func tally(p pull, settings config.Release) (t standing) {
	last := map[string]github.Review{}
	for _, review := range p.Reviews {
		decisive := review.State == github.Approved || review.State == github.ChangesRequested || review.State == github.Dismissed
		if decisive && review.By.Login != "" && !strings.EqualFold(review.By.Login, p.Author.Login) {
			last[strings.ToLower(review.By.Login)] = review
		}
	}
	for _, login := range slices.Sorted(maps.Keys(last)) {
		switch review := last[login]; {
		case review.State == github.ChangesRequested:
			t.objectors = append(t.objectors, review.By.Login)
		case review.State != github.Approved || isBot(review.By, settings.Bots):
		case review.Commit != p.Head && !settings.CountStale:
			t.stale++
		default:
			t.approvers = append(t.approvers, login)
		}
	}
	if settings.CountTrailers {
		t.approvers = append(t.approvers, trailerReviewers(p, slices.Concat(t.approvers, t.objectors, settings.Bots))...)
	}
	return t
}

// trailerReviewers lists the people of Reviewed-by: lines who are neither
// authors nor among the logins counted already.
func trailerReviewers(p pull, counted []string) (reviewers []string) {
	known := map[string]bool{}
	meet := func(person string) (isNew bool) {
		names := aliases(person)
		isNew = len(names) > 0 && !slices.ContainsFunc(names, func(name string) bool { return known[name] })
		for _, name := range names {
			known[name] = true
		}
		return isNew
	}
	for _, login := range append(counted, p.Author.Login) {
		meet(login)
	}
	for _, c := range p.commits {
		if len(c.Parents) < 2 { // a merge's author only pressed the button
			meet(c.Author + " <" + c.AuthorEmail + ">")
		}
	}
	for _, c := range p.commits {
		for line := range strings.Lines(c.Body) {
			key, person, _ := strings.Cut(line, ":")
			if strings.EqualFold(key, "Reviewed-by") && !strings.Contains(person, "[bot]") && meet(person) {
				reviewers = append(reviewers, strings.TrimSpace(person))
			}
		}
	}
	return reviewers
}

// aliases are the names by which "Name <address>" or "@login" may recur. Taking
// two people for one costs an approval; the reverse would invent one.
func aliases(person string) []string {
	name, address, _ := strings.Cut(strings.ToLower(person), "<")
	if address == "" && strings.LastIndex(strings.TrimSpace(name), "@") > 0 {
		name, address = "", strings.TrimSpace(name)
	}
	mailbox, _, _ := strings.Cut(address, "@")
	if _, login, ok := strings.Cut(mailbox, "+"); ok && strings.Contains(address, "@users.noreply.") {
		mailbox = login
	}
	names := []string{strings.TrimPrefix(strings.Join(strings.Fields(name), ""), "@"), strings.TrimSpace(mailbox)}
	return slices.DeleteFunc(names, func(name string) bool { return name == "" })
}
