package release

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"devtool/release/internal/habits"
)

// learnFromPeople notes who wrote and reviewed the releases' changes, and how they titled them.
func learnFromPeople(ctx context.Context, e *habits.Evidence, releases []*checkState) error {
	authors := map[string]bool{}
	for _, s := range releases {
		h, err := s.history()
		if err != nil {
			continue // a release without a known range shows nothing of this
		}
		for _, c := range h.commits {
			if strings.HasSuffix(c.Author, "[bot]") {
				continue
			}
			authors[strings.ToLower(c.Author)] = true
			// Without GitHub, a merge's message tells the title, and its last "(#12)" is the pull request's own.
			title := cmp.Or(pullTitle(c), c.Subject)
			if !e.AskedGitHub && bareSubject(title) != title {
				e.Titles = append(e.Titles, title[:strings.LastIndex(title, " (#")])
			}
		}
		if e.AskedGitHub {
			if err := learnFromPulls(e, s); err != nil {
				return err
			}
		}
	}
	e.Authors = len(authors)
	if !e.AskedGitHub {
		return nil
	}
	client, err := releases[0].github()
	if err != nil {
		return err
	}
	e.Labels, err = client.Labels(ctx)
	return err
}

func learnFromPulls(e *habits.Evidence, s *checkState) error {
	found, err := s.pulls()
	for _, p := range found.merged {
		count := countReviews(p, s.settings)
		e.Pulls = append(e.Pulls, habits.Approvals{Fresh: len(count.approvers), Stale: count.stale})
		if !isBot(p.Author, nil) {
			e.Titles = append(e.Titles, strings.TrimSuffix(p.Title, fmt.Sprintf(" (#%d)", p.Number)))
		}
	}
	return err
}
