package github

import (
	"cmp"
	"context"
	"strings"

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

type restPull struct {
	Number             int
	Title, Body, State string
	URL                string `json:"html_url"`
	User               restUser
	Head, Base         restBranch
	Merged             bool   // absent from lists, which have only the time
	MergedAt           string `json:"merged_at"`
	MergeCommit        git.ID `json:"merge_commit_sha"`
}

type restBranch struct {
	Ref  string
	SHA  git.ID
	Repo struct {
		FullName string `json:"full_name"`
		CloneURL string `json:"clone_url"`
	}
}

// PullRequest looks one up. The error for an unknown number matches ErrNotFound.
func (c *Client) PullRequest(ctx context.Context, number int) (PullRequest, error) {
	reply, err := get[restPull](ctx, c, c.path("pulls/%d", number))
	if err != nil {
		return PullRequest{}, err
	}
	if reply.Head.Ref == "" {
		return PullRequest{}, c.badReply("a pull request has no branch")
	}
	// The reply's own name for the base, since ours may date from before a rename.
	baseRepo := cmp.Or(reply.Base.Repo.FullName, c.String())
	return PullRequest{
		Number:   number,
		Title:    reply.Title,
		Body:     reply.Body,
		URL:      reply.URL,
		Open:     reply.State != "closed",
		BaseRef:  reply.Base.Ref,
		HeadRef:  reply.Head.Ref,
		Head:     reply.Head.SHA,
		HeadRepo: reply.Head.Repo.FullName,
		CloneURL: reply.Head.Repo.CloneURL,
		Fork:     !strings.EqualFold(reply.Head.Repo.FullName, baseRepo),
	}, nil
}
