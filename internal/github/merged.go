package github

import (
	"context"
	"errors"
	"net/http"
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
	// CanPush is false for the public, who may review in a public repository.
	CanPush bool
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

const (
	// batchSize keeps a query at a tenth of GitHub's limit of 500,000 nodes.
	batchSize = 100
	// A batch that takes the server too long is divided by batchDivisor. One of
	// smallBatch commits is not, as its size cannot be the reason.
	batchDivisor = 4
	smallBatch   = 10
)

// MergedPulls finds the merged pull requests of each commit. It asks for one
// batch at a time, as GitHub punishes requests made side by side.
func (c *Client) MergedPulls(ctx context.Context, commits []git.ID) (map[git.ID][]Merged, error) {
	found := make(map[git.ID][]Merged, len(commits))
	for size := batchSize; len(commits) > 0; {
		batch := commits[:min(size, len(commits))]
		err := c.mergedBatch(ctx, batch, found)
		// This is how GitHub ends a query that takes over ten seconds.
		tooSlow := hasStatus(err, http.StatusBadGateway, http.StatusGatewayTimeout)
		switch {
		case errors.Is(err, errNoGraphQL):
			return found, c.mergedOneByOne(ctx, commits, found)
		case tooSlow && len(batch) > smallBatch:
			size = len(batch) / batchDivisor
		case err != nil:
			return nil, err
		default:
			commits = commits[len(batch):]
		}
	}
	return found, nil
}

func (c *Client) unpushed(id git.ID) error {
	return errs.Errorf("commit %s is not in %s", id.Short(), c.Repository).WithHint("push it first")
}

// explainMissingCommit rewords REST's way of saying that it lacks a commit.
func (c *Client) explainMissingCommit(id git.ID, err error) error {
	if hasStatus(err, http.StatusUnprocessableEntity) {
		return c.unpushed(id)
	}
	return err
}
