package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"devtool/internal/errs"
	"devtool/internal/github"
	"devtool/worktree/internal/naming"
)

// How long to wait before carrying on offline. A person may be typing a passphrase.
const (
	githubTimeout   = 10 * time.Second
	remoteTimeout   = 20 * time.Second
	attendedTimeout = 2 * time.Minute
)

// issue is what GitHub said about a number.
type issue struct {
	github.Issue                     // zero when it could not be asked
	pull         *github.PullRequest // nil for an issue
	remote       string              // the git remote of its repository, if known
	err          error               // why it could not be asked
}

// lookUp fails only for a URL of some other repository, whose number means nothing here.
func (p *Project) lookUp(ctx context.Context, target naming.Target) (issue, error) {
	client, err := github.Open(ctx, p.main, github.Options{Timeout: githubTimeout})
	if err != nil {
		return issue{err: err}, nil //nolint:nilerr // the number alone will do
	}
	// The host is not compared: it may be an ssh alias, and only ours is ever contacted.
	if in := target.In; in.Name != "" && !strings.EqualFold(in.String(), client.String()) {
		return issue{}, errs.Errorf("that URL is in %s, but this is a clone of %s", in, client.Repository).
			WithHint("run this in a clone of %s, or give a branch name", in)
	}
	found := issue{remote: client.Remote}
	if !target.Pull {
		found.Issue, found.err = client.Issue(ctx, target.Number)
	}
	if !target.Pull && !found.Pull {
		return found, nil
	}
	pull, err := client.PullRequest(ctx, target.Number)
	found.err = err
	if err == nil {
		found.pull = &pull
		found.Issue = github.Issue{Number: pull.Number, Title: pull.Title, Body: pull.Body, URL: pull.URL, Open: pull.Open, Pull: true}
	}
	return found, nil
}

// remoteInfo is what GitHub and the remote said about a target.
type remoteInfo struct {
	issue issue
	upstream
}

// fetchRemoteInfo asks both at once, and reports what they said or that they did not.
func (p *Project) fetchRemoteInfo(ctx context.Context, target naming.Target) (info remoteInfo, err error) {
	start := time.Now()
	doneWaiting := p.waitOnNetwork("look up " + target.String())
	var asking sync.WaitGroup
	var lookupErr error
	if target.Number != 0 {
		asking.Go(func() { info.issue, lookupErr = p.lookUp(ctx, target) })
	}
	info.upstream, err = p.askUpstream(ctx)
	info.forkHeads = p.askFork(ctx, info.upstream)
	asking.Wait()
	doneWaiting()
	if err := cmp.Or(ctx.Err(), lookupErr, err); err != nil {
		return info, err
	}
	switch {
	case errors.Is(info.issue.err, github.ErrNoForge):
		p.warnf("%v; carrying on with the number alone", github.ErrNoForge)
	case info.issue.err != nil:
		p.warnf("cannot look up %s; carrying on with the number alone\n%s", target,
			strings.TrimSpace(info.issue.err.Error()+"\n"+errs.Hint(info.issue.err)))
	case target.Number != 0:
		p.stepDone(fmt.Sprintf("%s %s", target, info.issue.Title), start)
		if !info.issue.Open {
			p.warnf("%s is closed", target)
		}
	}
	p.warnIfOffline(info.upstream)
	return info, nil
}
