package github

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
)

// Account is a user or an app. A deleted one has no Login.
type Account struct {
	Login string
	Bot   bool
}

func accountOf(login, kind string) Account {
	name, marked := strings.CutSuffix(login, "[bot]") // REST has the mark, GraphQL does not
	return Account{name, marked || kind == "Bot"}
}

// ReviewState is a review's verdict.
type ReviewState string

// The verdicts that count. Others are comments and unsent drafts.
const (
	Approved         ReviewState = "APPROVED"
	ChangesRequested ReviewState = "CHANGES_REQUESTED"
	Dismissed        ReviewState = "DISMISSED"
)

// Review is one review of a pull request.
type Review struct {
	By     Account
	State  ReviewState
	Commit git.ID // "" when that commit is gone
}

// Merged is a pull request that was merged.
type Merged struct {
	Number      int
	Title, URL  string
	Author      Account
	Head        git.ID
	MergeCommit git.ID
	Reviews     []Review // oldest first
}

// batchSize keeps a query at a tenth of GitHub's limit of 500,000 nodes.
const batchSize = 100

// MergedPulls finds the merged pull requests of each commit. It asks for one
// batch at a time, as GitHub punishes requests made side by side.
func (c *Client) MergedPulls(ctx context.Context, commits []git.ID) (map[git.ID][]Merged, error) {
	found := make(map[git.ID][]Merged, len(commits))
	for size := batchSize; len(commits) > 0; {
		batch := commits[:min(size, len(commits))]
		err := c.mergedBatch(ctx, batch, found)
		r, refused := errors.AsType[*refusal](err)
		switch {
		case errors.Is(err, errNoGraphQL):
			return found, c.mergedOneByOne(ctx, commits, found)
		case refused && (r.status == http.StatusBadGateway || r.status == http.StatusGatewayTimeout) && len(batch) > batchSize/10:
			size = len(batch) / 4 // how GitHub ends a query that takes over ten seconds
		case err != nil:
			return nil, err
		default:
			commits = commits[len(batch):]
		}
	}
	return found, nil
}

const (
	reviewsFragment = `fragment reviews on PullRequestReviewConnection {
  pageInfo { hasNextPage endCursor }
  nodes { state author { __typename login } commit { oid } }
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
		State  ReviewState
		Author actorNode
		Commit struct{ OID git.ID }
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

// sound reports whether the connection came, and without holes.
func (c *connection[T]) sound() bool {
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
		case !answered || !node.AssociatedPullRequests.sound():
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
	for seen := map[string]bool{}; page.sound() && !seen[page.PageInfo.EndCursor] && len(seen) < maxPages; {
		for _, node := range page.Nodes {
			reviews = append(reviews, Review{accountOf(node.Author.Login, node.Author.Kind), node.State, node.Commit.OID})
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

func (c *Client) unpushed(id git.ID) error {
	return errs.Errorf("commit %s is not in %s", id.Short(), c.Repository).WithHint("push it first")
}

// aboutCommit rewords REST's way of saying that it lacks a commit.
func (c *Client) aboutCommit(id git.ID, err error) error {
	if r, ok := errors.AsType[*refusal](err); ok && r.status == http.StatusUnprocessableEntity {
		return c.unpushed(id)
	}
	return err
}
