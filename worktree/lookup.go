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
	forgePatience  = 10 * time.Second
	remotePatience = 20 * time.Second
	personPatience = 2 * time.Minute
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
	client, err := github.Open(ctx, p.main, github.Options{Timeout: forgePatience})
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
	if found.err = err; err == nil {
		found.pull = &pull
		found.Issue = github.Issue{Number: pull.Number, Title: pull.Title, Body: pull.Body, URL: pull.URL, Open: pull.Open, Pull: true}
	}
	return found, nil
}

// news is what GitHub and the remote said.
type news struct {
	issue issue
	upstream
}

// gather asks both at once, and reports what they said or that they did not.
func (p *Project) gather(ctx context.Context, target naming.Target) (n news, err error) {
	start := time.Now()
	erase := p.waitingOn("look up " + target.String())
	var asking sync.WaitGroup
	var lookupErr error
	if target.Number != 0 {
		asking.Go(func() { n.issue, lookupErr = p.lookUp(ctx, target) })
	}
	n.upstream, err = p.askUpstream(ctx)
	asking.Wait()
	erase()
	if err := cmp.Or(ctx.Err(), lookupErr, err); err != nil {
		return n, err
	}
	switch {
	case errors.Is(n.issue.err, github.ErrNoForge):
		p.term.Warnf("%v; carrying on with the number alone", github.ErrNoForge)
	case n.issue.err != nil:
		p.term.Warnf("cannot look up %s; carrying on with the number alone\n%s", target,
			strings.TrimSpace(n.issue.err.Error()+"\n"+errs.Hint(n.issue.err)))
	case target.Number != 0:
		p.finished(fmt.Sprintf("%s %s", target, n.issue.Title), start)
		if !n.issue.Open {
			p.term.Warnf("%s is closed", target)
		}
	}
	p.warnIfOffline(n.upstream)
	return n, nil
}
