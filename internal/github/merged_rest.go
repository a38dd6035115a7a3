package github

import (
	"context"
	"net/http"
	"net/url"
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
	canPush := map[string]bool{} // by login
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
				if known[number], err = c.withReviews(ctx, reply, canPush); err != nil {
					return err
				}
			}
			found[id] = append(found[id], known[number])
		}
	}
	return nil
}

func (c *Client) withReviews(ctx context.Context, reply restPull, canPush map[string]bool) (Merged, error) {
	pull := Merged{
		Number:      reply.Number,
		Title:       reply.Title,
		URL:         reply.URL,
		Author:      accountOf(reply.User.Login, reply.User.Type),
		Head:        reply.Head.SHA,
		MergeCommit: reply.MergeCommit,
	}
	reviews, err := getPages[[]restReview](ctx, c, c.path("pulls/%d/reviews?per_page=100", pull.Number))
	if err != nil {
		return pull, err
	}
	for _, review := range slices.Concat(reviews...) {
		login := review.User.Login
		if _, asked := canPush[login]; !asked && login != "" {
			if canPush[login], err = c.canPush(ctx, login); err != nil {
				return pull, err
			}
		}
		pull.Reviews = append(pull.Reviews, Review{accountOf(login, review.User.Type), review.State, review.Commit, canPush[login]})
	}
	return pull, nil
}

// canPush asks for an account's access. GitHub gives a maintainer's as "write", and a triager's as "read".
func (c *Client) canPush(ctx context.Context, login string) (bool, error) {
	reply, err := get[struct{ Permission string }](ctx, c, c.path("collaborators/%s/permission", url.PathEscape(login)))
	if hasStatus(err, http.StatusNotFound) { // an app, or an account that is gone
		return false, nil
	}
	return reply.Permission == "admin" || reply.Permission == "write", err
}
