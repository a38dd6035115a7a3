package github

import (
	"context"
	"slices"

	api "github.com/google/go-github/v93/github"

	"devtool/internal/git"
)

// mergedOneByOne is MergedPulls at a request for each commit and each pull request.
func (c *Client) mergedOneByOne(ctx context.Context, commits []git.ID, found map[git.ID][]Merged) error {
	known := map[int]Merged{}
	for _, id := range commits {
		replies, err := pages[[]*api.PullRequest](ctx, c, c.path("commits/%s/pulls?per_page=100", id))
		if err != nil {
			return c.aboutCommit(id, err)
		}
		found[id] = nil
		for _, reply := range slices.Concat(replies...) {
			number := reply.GetNumber()
			if number == 0 {
				return c.badReply("a pull request has no number")
			}
			if reply.MergedAt == nil && !reply.GetMerged() {
				continue
			}
			if _, ok := known[number]; !ok {
				if known[number], err = c.withReviews(ctx, reply); err != nil {
					return err
				}
			}
			found[id] = append(found[id], known[number])
		}
	}
	return nil
}

func (c *Client) withReviews(ctx context.Context, reply *api.PullRequest) (Merged, error) {
	account := func(user *api.User) Account { return accountOf(user.GetLogin(), user.GetType()) }
	pull := Merged{Number: reply.GetNumber(), Title: reply.GetTitle(), URL: reply.GetHTMLURL(), Author: account(reply.GetUser()),
		Head: git.ID(reply.GetHead().GetSHA()), MergeCommit: git.ID(reply.GetMergeCommitSHA())}
	reviews, err := pages[[]*api.PullRequestReview](ctx, c, c.path("pulls/%d/reviews?per_page=100", pull.Number))
	for _, review := range slices.Concat(reviews...) {
		pull.Reviews = append(pull.Reviews, Review{account(review.GetUser()), ReviewState(review.GetState()), git.ID(review.GetCommitID())})
	}
	return pull, err
}
