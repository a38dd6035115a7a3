package worktree

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/github"
	"devtool/worktree/internal/rewrite"
)

// PullRequest is a branch's pull request.
type PullRequest struct {
	Number int    `json:"number"`
	Title  string `json:"title"`
	URL    string `json:"url"`
	State  string `json:"state"` // open, merged or closed
	// Checks is passing, failing, pending or none, and "" when they were not asked for.
	Checks       string   `json:"checks,omitempty"`
	FailedChecks []string `json:"failed_checks,omitempty"`
}

func newPullRequest(pull github.BranchPull) *PullRequest {
	return &PullRequest{Number: pull.Number, Title: pull.Title, URL: pull.URL, State: pull.State}
}

// offer pushes the branch and opens its pull request, unless one is open.
func (m *merging) offer(ctx context.Context, tip git.ID, commits []git.Commit) error {
	branch := m.entry.Branch
	if m.entry.record.Fork {
		return errs.Refusef("%s is the pull request of a fork already", branch).WithHint("push to that fork with git")
	}
	client, err := github.Open(ctx, m.main, github.Options{Timeout: githubTimeout})
	if err != nil {
		return err
	}
	if err := client.RequireToken(); err != nil {
		return err
	}
	remote, head, err := m.headOf(ctx, client, branch)
	if err != nil {
		return err
	}
	pull, err := client.PullOfBranch(ctx, head) // first, so that nothing is pushed while GitHub cannot be asked
	if err != nil {
		return err
	}
	if err := m.push(ctx, remote, tip); err != nil {
		return err
	}
	m.result.Commit = string(tip)
	if pull.State != github.PullOpen {
		description := rewrite.Describe(m.entry.issue, m.entry.record.Title, commits)
		if m.entry.issue != 0 {
			description.Body = strings.TrimSpace(fmt.Sprintf("%s\n\nCloses #%d", description.Body, m.entry.issue))
		}
		pull, err = client.OpenPull(ctx, github.NewPull{Head: head, Base: m.onto.branch, Title: description.Title, Body: description.Body})
	}
	if err != nil {
		return errs.Errorf("%s was pushed, but its pull request was not opened: %w", branch, err).WithHint("run this command again")
	}
	m.result.PullRequest = newPullRequest(pull)
	return nil
}

func (m *merging) push(ctx context.Context, remote string, tip git.ID) error {
	start, label := time.Now(), "push "+m.entry.Branch+" to "+remote
	doneWaiting := m.waitOnNetwork(label)
	err := m.tree.Network(m.attended()).Push(ctx, remote, tip, m.entry.Branch)
	doneWaiting()
	if err != nil {
		return errs.Errorf("cannot %s: %w", label, err)
	}
	m.stepDone(label, start)
	if err := m.main.SetUpstream(ctx, m.entry.Branch, remote); err != nil {
		m.warnf("%s does not track its copy on %s: %v", m.entry.Branch, remote, err)
	}
	return nil
}

// headOf gives the remote that a branch is pushed to, and GitHub's name for it there: "owner:branch".
func (p *Project) headOf(ctx context.Context, client *github.Client, branch string) (remote, head string, err error) {
	remote, err = p.main.PushRemote(ctx, branch)
	if err != nil || remote == "" {
		return "", "", cmp.Or[error](err, errs.Errorf("there is no remote to push to").WithHint("add one with `git remote add`"))
	}
	address, err := p.main.FetchURL(ctx, remote)
	pushedTo, _ := github.ParseRemote(address) // a mirror or a local path stands for the project itself
	return remote, cmp.Or(pushedTo.Owner, client.Owner) + ":" + branch, err
}

// requestsAtOnce stays clear of GitHub's limit on concurrent requests.
const requestsAtOnce = 6

// AddPullRequests asks GitHub for each listed branch's pull request and its checks.
func (p *Project) AddPullRequests(ctx context.Context, listings []Listing) error {
	client, err := github.Open(ctx, p.main, github.Options{Timeout: githubTimeout})
	if err != nil {
		return err
	}
	var group errgroup.Group
	group.SetLimit(requestsAtOnce)
	for i := range listings {
		if l := &listings[i]; l.Branch != "" && !l.Main {
			group.Go(func() (err error) {
				l.PullRequest, err = p.pullRequestOf(ctx, client, *l)
				return err
			})
		}
	}
	return group.Wait()
}

func (p *Project) pullRequestOf(ctx context.Context, client *github.Client, l Listing) (*PullRequest, error) {
	var pull github.BranchPull
	_, head, err := p.headOf(ctx, client, l.Branch)
	if l.pull != 0 {
		pull, err = client.PullByNumber(ctx, l.pull)
	} else if err == nil {
		pull, err = client.PullOfBranch(ctx, head)
	}
	if err != nil || pull.Number == 0 {
		return nil, err
	}
	found := newPullRequest(pull)
	checks, err := client.Checks(ctx, pull.Head)
	if err == nil {
		found.judge(checks)
	}
	return found, err
}

func (r *PullRequest) judge(checks []github.Check) {
	pending := false
	for _, check := range checks {
		pending = pending || !check.Finished
		if check.Finished && !check.Good() {
			r.FailedChecks = append(r.FailedChecks, check.Name)
		}
	}
	switch {
	case r.FailedChecks != nil:
		r.Checks = "failing"
	case pending:
		r.Checks = "pending"
	case len(checks) > 0:
		r.Checks = "passing"
	default:
		r.Checks = "none"
	}
}
