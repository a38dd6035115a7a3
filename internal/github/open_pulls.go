package github

import (
	"context"
	"errors"
	"fmt"
	"net/url"
	"slices"

	"devtool/internal/git"
)

// OpenPull is a pull request that is still open.
type OpenPull struct {
	Number      int
	Title, Body string
	HeadRef     string
	Head        git.ID
	Paths       []string // of the files that it changes; perhaps only the first hundred
}

// PullFile is what a pull request does to one file.
type PullFile struct {
	Path       string `json:"filename"`
	FormerPath string `json:"previous_filename"` // of a file that was renamed or copied
	Status     string // such as "removed" or "renamed"
	Blob       git.ID `json:"sha"`
	Patch      string // its hunks; "" for a binary or a very large change
}

// openPullsPage keeps a query that lists files within the ten seconds that GitHub gives it.
const openPullsPage = 50

// OpenPulls lists the open pull requests into a branch.
func (c *Client) OpenPulls(ctx context.Context, branch string) (pulls []OpenPull, err error) {
	type node struct {
		Number                   int
		Title, Body, HeadRefName string
		HeadRefOID               git.ID
		Files                    connection[struct{ Path string }]
	}
	type reply struct{ PullRequests *connection[node] }
	const fields = `pullRequests(states: OPEN, baseRefName: %q, first: %d%s) {
  pageInfo { hasNextPage endCursor }
  nodes { number title body headRefName headRefOid files(first: 100) { nodes { path } } }
}
`
	after := ""
	for range maxPages {
		answer, err := query[reply](ctx, c, fmt.Sprintf(fields, branch, openPullsPage, after), "")
		if errors.Is(err, errNoGraphQL) {
			return c.openPullsOneByOne(ctx, branch)
		}
		if err != nil {
			return nil, err
		}
		page := answer.PullRequests
		if !page.complete() {
			break
		}
		for _, n := range page.Nodes {
			pull := OpenPull{Number: n.Number, Title: n.Title, Body: n.Body, HeadRef: n.HeadRefName, Head: n.HeadRefOID}
			for _, file := range n.Files.Nodes {
				if file != nil {
					pull.Paths = append(pull.Paths, file.Path)
				}
			}
			pulls = append(pulls, pull)
		}
		if !page.PageInfo.HasNextPage {
			return pulls, nil
		}
		after = fmt.Sprintf(", after: %q", page.PageInfo.EndCursor)
	}
	return nil, c.badReply("the list of open pull requests is incomplete")
}

// openPullsOneByOne is OpenPulls at a request for each pull request.
func (c *Client) openPullsOneByOne(ctx context.Context, branch string) (pulls []OpenPull, err error) {
	replies, err := getPages[[]restPull](ctx, c, c.path("pulls?state=open&base=%s&per_page=100", url.QueryEscape(branch)))
	if err != nil {
		return nil, err
	}
	for _, reply := range slices.Concat(replies...) {
		files, err := c.PullFiles(ctx, reply.Number)
		if err != nil {
			return nil, err
		}
		pull := OpenPull{Number: reply.Number, Title: reply.Title, Body: reply.Body, HeadRef: reply.Head.Ref, Head: reply.Head.SHA}
		for _, file := range files {
			pull.Paths = append(pull.Paths, file.Path)
		}
		pulls = append(pulls, pull)
	}
	return pulls, nil
}

// PullFiles gives a pull request's diff. GitHub ends it at 3,000 files.
func (c *Client) PullFiles(ctx context.Context, number int) ([]PullFile, error) {
	pages, err := getPages[[]PullFile](ctx, c, c.path("pulls/%d/files?per_page=100", number))
	return slices.Concat(pages...), err
}

// PullCommits lists a pull request's commits. GitHub ends the list at 250.
func (c *Client) PullCommits(ctx context.Context, number int) (ids []git.ID, err error) {
	pages, err := getPages[[]struct{ SHA git.ID }](ctx, c, c.path("pulls/%d/commits?per_page=100", number))
	for _, commit := range slices.Concat(pages...) {
		ids = append(ids, commit.SHA)
	}
	return ids, err
}

// IsKnownServer reports whether the host is certainly GitHub's. A remote on any other may be anything.
func (c *Client) IsKnownServer() bool {
	return c.Host == dotCom || isTenant(c.Host) || c.endpoint.explicit || c.hasToken
}
