package release

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"devtool/internal/git"
	"devtool/release/internal/habits"
)

// learnFromPeople notes who wrote and reviewed the releases' changes, and how they titled them.
func learnFromPeople(ctx context.Context, e *habits.Evidence, releases []*checkState) error {
	for _, s := range releases {
		h, err := s.history()
		if err != nil {
			continue // a release without a known range shows nothing of this
		}
		for _, c := range h.commits {
			if isByBot(c) {
				continue
			}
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
	if !e.AskedGitHub {
		commits, err := releases[0].repo.Log(ctx, "", releases[0].head)
		e.Authors = countAuthors(commits[max(0, len(commits)-recentCommits):])
		return err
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

// recentCommits is how many commits show who works on a project today.
const recentCommits = 100

func countAuthors(commits []git.Commit) int {
	authors := map[string]bool{}
	for _, c := range commits {
		if !isByBot(c) {
			authors[strings.ToLower(c.Author)] = true
		}
	}
	return len(authors)
}

func isByBot(c git.Commit) bool { return strings.HasSuffix(c.Author, "[bot]") }
