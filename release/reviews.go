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

func checkReviews(_ context.Context, s *checkState) (outcome, error) {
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
		problems, hint := reviewProblems(countReviews(pull, s.settings), s.settings.Approvals)
		if len(problems) > 0 {
			o.add(report.Error, fmt.Sprintf("pull request #%d has %s: %s", pull.Number, strings.Join(problems, " and "), pull.Title), hint)
		}
	}
	all := words.Count(len(p.merged), "pull request") + " " + p.history.start.String()
	return o.withSummary("approved: "+all, fmt.Sprintf("not approved: %d of %s", o.failures(), all)), nil
}

func reviewProblems(count reviewCount, required int) (problems []string, hint string) {
	hint = "a review after the merge counts too; else set release.approvals, or add a waiver"
	if len(count.approvers) < required {
		problem := fmt.Sprintf("%d of %s", len(count.approvers), words.Count(required, "required approval"))
		if count.stale > 0 {
			problem += fmt.Sprintf(" (and %d stale)", count.stale)
			hint = "an approval given before the last push is stale; release.count_stale = true counts it"
		}
		problems = append(problems, problem)
	}
	if len(count.objectors) > 0 {
		problems = append(problems, "changes requested by "+strings.Join(count.objectors, ", "))
	}
	return problems, hint
}

// reviewCount is where a pull request's reviewers stand.
type reviewCount struct {
	approvers, objectors []string
	stale                int
}

// countReviews counts each person's last review that is not a comment. A dismissal
// clears it, and does not revive an earlier one. Only those who can push count, either way.
func countReviews(p pull, settings config.Release) (count reviewCount) {
	last := map[string]github.Review{}
	for _, review := range p.Reviews {
		decisive := review.State == github.Approved || review.State == github.ChangesRequested || review.State == github.Dismissed
		byAnother := review.By.Login != "" && !strings.EqualFold(review.By.Login, p.Author.Login)
		if decisive && byAnother && review.CanPush {
			last[strings.ToLower(review.By.Login)] = review
		}
	}
	for _, login := range slices.Sorted(maps.Keys(last)) {
		review := last[login]
		switch {
		case review.State == github.ChangesRequested:
			count.objectors = append(count.objectors, review.By.Login)
		case review.State != github.Approved || isBot(review.By, settings.Bots):
		case review.Commit != p.Head && !settings.CountStale:
			count.stale++
		default:
			count.approvers = append(count.approvers, login)
		}
	}
	if settings.CountTrailers {
		counted := slices.Concat(count.approvers, count.objectors, settings.Bots)
		count.approvers = append(count.approvers, trailerReviewers(p, counted)...)
	}
	return count
}
