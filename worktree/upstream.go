package worktree

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"devtool/internal/errs"
	"devtool/internal/git"
)

// upstream is the remote that work starts from.
type upstream struct {
	remote string            // "" when there is none
	trunk  git.Trunk         // the default branch, as best we know
	heads  map[string]git.ID // its branches now; nil when it could not be asked
	err    error             // why not

	others    []string          // the remaining remotes
	fork      string            // the user's own remote where that is another, and else ""
	forkHeads map[string]git.ID // as heads; only a request for a branch asks for them
}

// localUpstream is what is known without the network.
func (p *Project) localUpstream(ctx context.Context) (up upstream, err error) {
	chosen := p.cfg.Worktree.Remote
	project, err := p.main.Project(ctx, chosen)
	if err != nil {
		return up, err
	}
	if chosen != "" && chosen != project.Remote {
		return up, errs.Errorf("%s: worktree.remote: there is no remote called %s", p.cfg.Origin("worktree.remote"), chosen).
			WithHint("add it with `git remote add`, or set another in .devtool.local.toml")
	}
	up = upstream{remote: project.Remote, trunk: project.Trunk, fork: project.Fork, others: project.Others}
	if up.trunk.Name != "" {
		return up, nil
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
	if err != nil || up.remote == "" {
		return up, err
	}
	limited, cancel := p.limitWait(ctx)
	defer cancel()
	var known git.ID // the remote's HEAD, as we have it on record
	var reading sync.WaitGroup
	reading.Go(func() { known, _ = p.main.Lookup(ctx, git.TrackingRef(up.remote, "HEAD")) })
	heads, err := p.network().Heads(limited, up.remote)
	reading.Wait()
	if err != nil {
		up.err = err
		return up, ctx.Err()
	}
	name := up.trunk.Name
	if known == "" || heads[name] == "" { // then the name was only a guess
		if theirs, _ := p.network().DefaultBranch(limited, up.remote); heads[theirs] != "" {
			name = theirs
		}
	}
	up.heads = heads
	if heads[name] != "" {
		up.trunk = git.Trunk{Name: name, Remote: up.remote, Ref: git.TrackingRef(up.remote, name)}
	}
	return up, ctx.Err()
}

func (p *Project) limitWait(ctx context.Context) (context.Context, context.CancelFunc) {
	if p.attended() {
		return context.WithTimeout(ctx, attendedTimeout)
	}
	return context.WithTimeout(ctx, remoteTimeout)
}

// askFork gives the branches of the user's fork, where they may have pushed earlier work.
func (p *Project) askFork(ctx context.Context, up upstream) map[string]git.ID {
	if up.fork == "" || up.err != nil {
		return nil
	}
	limited, cancel := p.limitWait(ctx)
	defer cancel()
	heads, _ := p.network().Heads(limited, up.fork) // offline, what was last fetched will do
	return heads
}

// hintAtStaleFork speaks up where nothing says that the remote called upstream is
// the project's, though it has all of the default branch and more.
func (p *Project) hintAtStaleFork(ctx context.Context, up upstream, start git.ID, tips map[string]git.ID) {
	theirs := tips[git.TrackingRef("upstream", up.trunk.Name)]
	unsaid := p.cfg.Worktree.Remote == "" && slices.Contains(up.others, "upstream")
	if !unsaid || theirs == "" || theirs == start {
		return
	}
	if behind, _ := p.main.IsAncestor(ctx, start, theirs); behind { // it is only a hint
		p.warnf("%s/%s is behind upstream/%[2]s", up.remote, up.trunk.Name)
		p.emit(Hint{`to start from there, set remote = "upstream" under [worktree]`})
	}
}

func (p *Project) warnIfOffline(up upstream) {
	if up.err != nil {
		reason, _, _ := strings.Cut(up.err.Error(), "\n")
		p.warnf("cannot reach %s; going by what was last fetched\n%s", up.remote, reason)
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

// fetchesFor gives the fetch that a branch needs; none if we have its tip already.
func (up upstream) fetchesFor(branch string, tips map[string]git.ID) []fetch {
	if f := branchFetch(up.remote, branch); up.heads[branch] != "" && up.heads[branch] != tips[f.to] {
		return []fetch{f}
	}
	return nil
}

// fetchAll needs the repository's lock.
func (p *Project) fetchAll(ctx context.Context, fetches []fetch) error {
	for _, f := range fetches {
		start := time.Now()
		doneWaiting := p.waitOnNetwork(f.label())
		err := p.network().Fetch(ctx, f.remote, f.from, f.to)
		doneWaiting()
		if err != nil {
			return errs.Errorf("cannot %s: %w", f.label(), err).WithHint("check that it exists and that `git fetch %s` works", f.remote)
		}
		p.stepDone(f.label(), start)
	}
	return nil
}

// recordDefaultBranch records the remote's default branch where a bare clone, or a
// renamed branch, left git without it.
func (p *Project) recordDefaultBranch(ctx context.Context, up upstream, tips map[string]git.ID) error {
	tip := tips[up.trunk.Ref]
	recorded := tip != "" && tips[git.TrackingRef(up.remote, "HEAD")] == tip
	if recorded || up.heads[up.trunk.Name] == "" {
		return nil
	}
	return p.main.SetRemoteHead(ctx, up.remote, up.trunk.Name)
}
