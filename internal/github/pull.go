package github

import (
	"context"
	"strings"

	api "github.com/google/go-github/v93/github"

	"devtool/internal/git"
)

// PullRequest says where a pull request's commits are. The base repository
// also has them as refs/pull/NUMBER/head, for a fork too.
type PullRequest struct {
	Number   int
	Title    string
	Body     string
	URL      string
	Open     bool
	BaseRef  string
	HeadRef  string
	Head     git.ID
	HeadRepo string // "owner/name"; "" when that repository was deleted
	CloneURL string // of HeadRepo
	Fork     bool   // the head is not known to be in the base repository
}

// PullRequest looks one up. The error for an unknown number matches ErrNotFound.
func (c *Client) PullRequest(ctx context.Context, number int) (PullRequest, error) {
	reply, err := get[*api.PullRequest](ctx, c, c.path("pulls/%d", number))
	if err != nil {
		return PullRequest{}, err
	}
	head, base := reply.GetHead(), reply.GetBase()
	if head.GetRef() == "" {
		return PullRequest{}, c.badReply("a pull request has no branch")
	}
	// The reply's own name for the base, since ours may date from before a rename.
	from, into := head.GetRepo().GetFullName(), base.GetRepo().GetFullName()
	if into == "" {
		into = c.String()
	}
	return PullRequest{
		Number: number, Title: reply.GetTitle(), Body: reply.GetBody(), URL: reply.GetHTMLURL(), Open: reply.GetState() != "closed",
		BaseRef: base.GetRef(), HeadRef: head.GetRef(), Head: git.ID(head.GetSHA()),
		HeadRepo: from, CloneURL: head.GetRepo().GetCloneURL(), Fork: !strings.EqualFold(from, into),
	}, nil
}
