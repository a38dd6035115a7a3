package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"devtool/internal/git"
	"devtool/internal/github"
	"devtool/internal/ui"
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
		return issue{}, ui.Errorf("that URL is in %s, but this is a clone of %s", in, client.Repository).
			WithHint("run this in a clone of %s, or give a branch name", in)
	}
	found := issue{remote: client.Remote}
	if !target.Pull {
		if found.Issue, found.err = client.Issue(ctx, target.Number); found.err != nil || !found.Pull {
			return found, nil
		}
	}
	pull, err := client.PullRequest(ctx, target.Number)
	if found.err = err; err == nil {
		found.pull = &pull
		found.Issue = github.Issue{Number: pull.Number, Title: pull.Title, Body: pull.Body, URL: pull.URL, Open: pull.Open, Pull: true}
	}
	return found, nil
}

// upstream is the remote that work starts from.
type upstream struct {
	remote string            // "" when there is none
	trunk  git.Trunk         // the default branch, as best we know
	heads  map[string]git.ID // its branches now; nil when it could not be asked
	err    error             // why not
}

// localUpstream is what is known without the network.
func (p *Project) localUpstream(ctx context.Context) (up upstream, err error) {
	if up.trunk, err = p.main.DefaultBranch(ctx); err != nil || up.trunk.Name != "" {
		up.remote = up.trunk.Remote
		return up, err
	}
	name, err := p.main.Branch(ctx)
	if name != "" {
		up.trunk = git.Trunk{Name: name, Ref: "refs/heads/" + name}
	}
	return up, err
}

// askUpstream asks the remote for its branches, and which is the default.
func (p *Project) askUpstream(ctx context.Context) (upstream, error) {
	up, err := p.localUpstream(ctx)
	if err == nil && up.remote == "" {
		var remotes []string
		remotes, err = p.main.Remotes(ctx)
		up.remote = cmp.Or(remotes...)
	}
	if err != nil || up.remote == "" {
		return up, err
	}
	patience := remotePatience
	if p.term.Interactive() {
		patience = personPatience
	}
	limited, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	heads, err := p.network().Heads(limited, up.remote)
	if up.err = err; err != nil {
		return up, ctx.Err()
	}
	name := up.trunk.Name
	// Without the remote's HEAD on record, a customary name was only a guess.
	if known, _ := p.main.Lookup(ctx, git.TrackingRef(up.remote, "HEAD")); known == "" || heads[name] == "" {
		if theirs, _ := p.network().DefaultBranch(limited, up.remote); heads[theirs] != "" {
			name = theirs
		}
	}
	if up.heads = heads; heads[name] != "" {
		up.trunk = git.Trunk{Name: name, Remote: up.remote, Ref: git.TrackingRef(up.remote, name)}
	}
	return up, ctx.Err()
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
		p.term.Warnf("%v, so %s has no title; carrying on with the number alone", github.ErrNoForge, target)
	case n.issue.err != nil:
		p.term.Warnf("cannot look up %s; carrying on with the number alone\n%s", target,
			strings.TrimSpace(n.issue.err.Error()+"\n"+ui.Hint(n.issue.err)))
	case target.Number != 0:
		p.finished(fmt.Sprintf("%s %s", target, n.issue.Title), start)
		if !n.issue.Open {
			p.term.Warnf("%s is closed", target)
		}
	}
	p.warnIfOffline(n.upstream)
	return n, nil
}

func (p *Project) warnIfOffline(up upstream) {
	if up.err != nil {
		reason, _, _ := strings.Cut(up.err.Error(), "\n")
		p.term.Warnf("cannot reach %s; going by what was last fetched\n%s", up.remote, reason)
	}
}

// fetch brings one ref from a remote.
type fetch struct{ remote, from, to string }

func (f fetch) label() string {
	return fmt.Sprintf("fetch %s from %s", strings.TrimPrefix(strings.TrimPrefix(f.from, "refs/"), "heads/"), f.remote)
}

func branchFetch(remote, branch string) fetch {
	return fetch{remote, "refs/heads/" + branch, git.TrackingRef(remote, branch)}
}

// refresh gives the fetch that a branch needs; none if we have its tip already.
func (up upstream) refresh(branch string, tips map[string]git.ID) []fetch {
	if f := branchFetch(up.remote, branch); up.heads[branch] != "" && up.heads[branch] != tips[f.to] {
		return []fetch{f}
	}
	return nil
}

// fetchAll needs the repository's lock.
func (p *Project) fetchAll(ctx context.Context, fetches []fetch) error {
	for _, f := range fetches {
		start, erase := time.Now(), p.waitingOn(f.label())
		err := p.network().Fetch(ctx, f.remote, f.from, f.to)
		if erase(); err != nil {
			return ui.Errorf("cannot %s: %w", f.label(), err).WithHint("check that it exists and that `git fetch %s` works", f.remote)
		}
		p.finished(f.label(), start)
	}
	return nil
}

// noteTrunk records the remote's default branch where a bare clone, or a
// renamed branch, left git without it.
func (p *Project) noteTrunk(ctx context.Context, up upstream, tips map[string]git.ID) error {
	if up.heads[up.trunk.Name] == "" || tips[git.TrackingRef(up.remote, "HEAD")] == tips[up.trunk.Ref] && tips[up.trunk.Ref] != "" {
		return nil
	}
	return p.main.SetRemoteHead(ctx, up.remote, up.trunk.Name)
}
