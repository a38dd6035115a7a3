package github

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"devtool/internal/git"
)

const (
	reviewsFragment = `fragment reviews on PullRequestReviewConnection {
  pageInfo { hasNextPage endCursor }
  nodes { state authorCanPushToRepository author { __typename login } commit { oid } }
}
`
	pullsFragment = `fragment pulls on Commit {
  associatedPullRequests(first: 5) {
    pageInfo { hasNextPage }
    nodes {
      number title url merged headRefOid mergeCommit { oid } author { __typename login }
      reviews(first: 100) { ...reviews }
    }
  }
}
`
)

type (
	actorNode struct {
		Kind  string `json:"__typename"`
		Login string
	}
	connection[T any] struct {
		PageInfo struct {
			HasNextPage bool
			EndCursor   string
		}
		Nodes []*T
	}
	reviewNode struct {
		State   ReviewState
		Author  actorNode
		Commit  struct{ OID git.ID }
		CanPush bool `json:"authorCanPushToRepository"`
	}
	pullNode struct {
		Number      int
		Title, URL  string
		Merged      bool
		HeadRefOID  git.ID
		MergeCommit struct{ OID git.ID }
		Author      actorNode
		Reviews     *connection[reviewNode]
	}
	commitNode struct{ AssociatedPullRequests *connection[pullNode] }
)

// complete reports whether the connection came, and without holes.
func (c *connection[T]) complete() bool {
	return c != nil && c.Nodes != nil && !slices.Contains(c.Nodes, nil)
}

func (c *Client) mergedBatch(ctx context.Context, commits []git.ID, found map[git.ID][]Merged) error {
	var fields strings.Builder
	for i, id := range commits {
		fmt.Fprintf(&fields, "c%d: object(oid: %q) { ...pulls }\n", i, id)
	}
	nodes, err := query[map[string]*commitNode](ctx, c, fields.String(), pullsFragment+reviewsFragment)
	if err != nil {
		return err
	}
	for i, id := range commits {
		node, answered := nodes["c"+strconv.Itoa(i)]
		switch {
		case answered && node == nil:
			return c.unpushed(id)
		case !answered || !node.AssociatedPullRequests.complete():
			return c.badReply("it leaves out commit %s", id.Short())
		case node.AssociatedPullRequests.PageInfo.HasNextPage:
			err = c.mergedOneByOne(ctx, []git.ID{id}, found)
		default:
			found[id], err = c.mergedOf(ctx, node.AssociatedPullRequests.Nodes)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *Client) mergedOf(ctx context.Context, nodes []*pullNode) (pulls []Merged, err error) {
	for _, node := range nodes {
		if !node.Merged {
			continue
		}
		pull := Merged{Number: node.Number, Title: node.Title, URL: node.URL, Head: node.HeadRefOID,
			Author: accountOf(node.Author.Login, node.Author.Kind), MergeCommit: node.MergeCommit.OID}
		if pull.Reviews, err = c.allReviews(ctx, node.Number, node.Reviews); err != nil {
			return nil, err
		}
		pulls = append(pulls, pull)
	}
	return pulls, nil
}

// allReviews reads on from a pull request's first page of reviews.
func (c *Client) allReviews(ctx context.Context, number int, page *connection[reviewNode]) (reviews []Review, err error) {
	type reply struct {
		PullRequest struct{ Reviews *connection[reviewNode] }
	}
	seen := map[string]bool{}
	for page.complete() && !seen[page.PageInfo.EndCursor] && len(seen) < maxPages {
		for _, node := range page.Nodes {
			reviews = append(reviews, Review{accountOf(node.Author.Login, node.Author.Kind), node.State, node.Commit.OID, node.CanPush})
		}
		if !page.PageInfo.HasNextPage {
			return reviews, nil
		}
		seen[page.PageInfo.EndCursor] = true
		fields := fmt.Sprintf("pullRequest(number: %d) { reviews(first: 100, after: %q) { ...reviews } }\n", number, page.PageInfo.EndCursor)
		next, err := query[reply](ctx, c, fields, reviewsFragment)
		if err != nil {
			return nil, err
		}
		page = next.PullRequest.Reviews
	}
	return nil, c.badReply("the reviews of #%d are incomplete", number)
}
