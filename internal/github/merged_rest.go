package github

import (
	"context"
	"slices"

	"devtool/internal/git"
)

type restUser struct{ Login, Type string }

type restReview struct {
	User   restUser
	State  ReviewState
	Commit git.ID `json:"commit_id"`
}

// mergedOneByOne is MergedPulls at a request for each commit and each pull request.
func (c *Client) mergedOneByOne(ctx context.Context, commits []git.ID, found map[git.ID][]Merged) error {
	known := map[int]Merged{}
	for _, id := range commits {
		replies, err := getPages[[]restPull](ctx, c, c.path("commits/%s/pulls?per_page=100", id))
		if err != nil {
			return c.explainMissingCommit(id, err)
		}
		found[id] = nil
		for _, reply := range slices.Concat(replies...) {
			number := reply.Number
			if number == 0 {
				return c.badReply("a pull request has no number")
			}
			if reply.MergedAt == "" && !reply.Merged {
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

func (c *Client) withReviews(ctx context.Context, reply restPull) (Merged, error) {
	pull := Merged{
		Number:      reply.Number,
		Title:       reply.Title,
		URL:         reply.URL,
		Author:      accountOf(reply.User.Login, reply.User.Type),
		Head:        reply.Head.SHA,
		MergeCommit: reply.MergeCommit,
	}
	reviews, err := getPages[[]restReview](ctx, c, c.path("pulls/%d/reviews?per_page=100", pull.Number))
	for _, review := range slices.Concat(reviews...) {
		pull.Reviews = append(pull.Reviews, Review{accountOf(review.User.Login, review.User.Type), review.State, review.Commit})
	}
	return pull, err
}
