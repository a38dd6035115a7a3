package github

import (
	"context"
	"encoding/json"
	"net/http"
	"net/url"
	"strings"

	"devtool/internal/git"
)

// The states of a BranchPull.
const (
	PullOpen   = "open"
	PullMerged = "merged"
	PullClosed = "closed"
)

// BranchPull is how a branch's pull request stands. The zero value is none.
type BranchPull struct {
	Number            int
	Title, URL, State string
	Head              git.ID
}

func (p restPull) branchPull() BranchPull {
	pull := BranchPull{Number: p.Number, Title: p.Title, URL: p.URL, State: p.State, Head: p.Head.SHA}
	if p.Merged || p.MergedAt != "" {
		pull.State = PullMerged
	}
	return pull
}

// PullOfBranch gives the open pull request from head, which is "owner:branch", or else the latest.
func (c *Client) PullOfBranch(ctx context.Context, head string) (latest BranchPull, err error) {
	replies, err := get[[]restPull](ctx, c, c.path("pulls?state=all&head=%s&per_page=100", url.QueryEscape(head)))
	_, branch, _ := strings.Cut(head, ":")
	for _, reply := range replies {
		switch {
		case reply.Head.Ref != branch: // GitHub ignores a filter that it does not understand
		case reply.State == PullOpen:
			return reply.branchPull(), nil
		case reply.Number > latest.Number:
			latest = reply.branchPull()
		}
	}
	return latest, err
}

// PullByNumber is PullOfBranch for a pull request that is known.
func (c *Client) PullByNumber(ctx context.Context, number int) (BranchPull, error) {
	reply, err := get[restPull](ctx, c, c.path("pulls/%d", number))
	return reply.branchPull(), err
}

// NewPull is a pull request to open.
type NewPull struct {
	Head  string `json:"head"` // "owner:branch"
	Base  string `json:"base"`
	Title string `json:"title"`
	Body  string `json:"body"`
}

// OpenPull opens it. GitHub refuses a second one from the same branch, so trying again does no harm.
func (c *Client) OpenPull(ctx context.Context, pull NewPull) (BranchPull, error) {
	body, _ := json.Marshal(pull) // strings always encode
	reply, _, err := send[restPull](ctx, c, http.MethodPost, c.path("pulls"), body)
	if err == nil && reply.Number == 0 {
		err = c.badReply("the new pull request has no number")
	}
	return reply.branchPull(), err
}
