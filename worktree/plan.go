package worktree

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/worktree/internal/naming"
)

// branchSource is where a worktree's branch comes from.
type branchSource int

const (
	fromLocal  branchSource = iota // it exists here
	fromRemote                     // a remote has it, and it will track that
	fromPull                       // a pull request's head
	fromBase                       // it is new
)

// plan is how to get a target's branch.
type plan struct {
	record  record
	source  branchSource
	start   string // the revision that a branch not yet here starts at
	remote  string // for fromRemote
	fetches []fetch
}

// planner decides from what it is given, and does nothing.
type planner struct {
	*worktreeList
	remoteInfo
	tips       map[string]git.ID // local and remote-tracking branches
	target     naming.Target
	slug, base string // from CreateOptions
}

func (pl planner) plan() (plan, error) {
	choose := pl.forIssue
	if pl.target.Branch != "" {
		choose = pl.forBranch
	} else if pl.target.Pull || pl.issue.Pull {
		choose = pl.forPull
	}
	chosen, err := choose()
	chosen.record.Issue = cmp.Or(chosen.record.Issue, pl.target.Number, pl.scheme.Read(chosen.record.Branch).Issue)
	chosen.record.Title = cmp.Or(pl.issue.Title, chosen.record.Title)
	for _, f := range pl.fetchesFor(pl.trunk.Name, pl.tips) {
		if !slices.Contains(chosen.fetches, f) {
			chosen.fetches = append(chosen.fetches, f)
		}
	}
	return chosen, err
}

func (pl planner) isLocal(branch string) bool { return pl.tips["refs/heads/"+branch] != "" }

func (pl planner) isRemote(branch string) bool { return slices.Contains(pl.remoteBranches(), branch) }

// refsBelow lists the names of the refs under a prefix.
func (pl planner) refsBelow(prefix string) (names []string) {
	for ref := range pl.tips {
		if name, ok := strings.CutPrefix(ref, prefix); ok {
			names = append(names, name)
		}
	}
	return names
}

// remoteBranches are the remote's own word, or offline what was last fetched.
func (pl planner) remoteBranches() []string {
	if pl.heads != nil {
		return slices.Collect(maps.Keys(pl.heads))
	}
	return pl.refsBelow(git.TrackingRef(pl.remote, ""))
}

// atFork is the planner with the user's fork for its remote. Without a fork, it knows no remote branch.
func (pl planner) atFork() planner {
	pl.remote, pl.heads = pl.fork, pl.forkHeads
	if pl.fork == "" {
		pl.heads = map[string]git.ID{}
	}
	return pl
}

// track plans for a branch that the planner's remote has.
func (pl planner) track(branch string) plan {
	return plan{
		record: record{Branch: branch}, source: fromRemote, remote: pl.remote,
		start: git.TrackingRef(pl.remote, branch), fetches: pl.fetchesFor(branch, pl.tips),
	}
}

// useBranch plans for a branch by name: the local one, else the remote's, else the fork's, else a new one.
func (pl planner) useBranch(branch string) (plan, error) {
	switch {
	case pl.isLocal(branch):
		return plan{record: pl.recordFor(branch), source: fromLocal}, nil
	case pl.isRemote(branch):
		return pl.track(branch), nil
	case pl.atFork().isRemote(branch):
		return pl.atFork().track(branch), nil
	}
	fresh := plan{record: record{Branch: branch}, source: fromBase, start: cmp.Or(pl.base, pl.trunk.Ref)}
	if pl.base == "" && pl.tips[pl.trunk.Ref] == "" && pl.heads[pl.trunk.Name] == "" {
		return fresh, errs.Errorf("there is no default branch to start from").WithHint("make a first commit, or pass --base")
	}
	for _, at := range []planner{pl, pl.atFork()} {
		if name, ok := at.baseOnRemote(); ok {
			fresh.start = git.TrackingRef(at.remote, name)
			fresh.fetches = at.fetchesFor(name, pl.tips)
			break
		}
	}
	return fresh, nil
}

// baseOnRemote gives the remote's branch that the base means, if it means one.
func (pl planner) baseOnRemote() (name string, ok bool) {
	name, qualified := strings.CutPrefix(pl.base, pl.remote+"/")
	if name == "HEAD" || !pl.isRemote(name) {
		return "", false
	}
	// The local default branch is usually stale, so its name means the remote's.
	return name, qualified || !pl.isLocal(name) || name == pl.trunk.Name
}

func (pl planner) forBranch() (plan, error) {
	branch := pl.target.Branch
	if pl.isLocal(branch) || pl.isRemote(branch) || pl.atFork().isRemote(branch) {
		return pl.useBranch(branch)
	}
	// "origin/fix" means origin's "fix".
	remote, name, _ := strings.Cut(branch, "/")
	switch ref := git.TrackingRef(remote, name); {
	case remote == pl.remote && pl.isRemote(name):
		return pl.useBranch(name)
	case remote == pl.fork && pl.atFork().isRemote(name):
		return pl.atFork().useBranch(name)
	case pl.tips[ref] != "" && !pl.isLocal(name) && git.ValidBranch(name):
		return plan{record: record{Branch: name}, source: fromRemote, start: ref, remote: remote}, nil
	case pl.tips[ref] != "" || remote == pl.remote || remote == pl.fork:
		return plan{}, errs.Errorf("a local branch called %s would be taken for a remote one", branch).WithHint("leave out %s/", remote)
	}
	return pl.useBranch(branch)
}

func (pl planner) branchSlug() string { return cmp.Or(pl.slug, naming.Slug(pl.issue.Title)) }

func (pl planner) forIssue() (plan, error) {
	number := pl.target.Number
	for _, r := range pl.records {
		if (r.Issue == number || r.Pull == number) && pl.isLocal(r.Branch) {
			return pl.useBranch(r.Branch)
		}
	}
	named := pl.scheme.Branch(number, pl.branchSlug())
	// A name that follows the template beats a customary one; then a local branch beats the remote's.
	for _, exact := range []bool{true, false} {
		for _, branches := range [][]string{pl.refsBelow("refs/heads/"), pl.remoteBranches(), pl.atFork().remoteBranches()} {
			branches = slices.DeleteFunc(branches, func(branch string) bool {
				match := pl.scheme.Read(branch)
				return match.Issue != number || match.Exact != exact || !git.ValidBranch(branch)
			})
			switch {
			case len(branches) == 1:
				return pl.useBranch(branches[0])
			case pl.slug != "" && slices.Contains(branches, named):
				return pl.useBranch(named)
			case len(branches) > 1:
				return plan{}, ambiguous(pl.target, "branches", slices.Sorted(slices.Values(branches)))
			}
		}
	}
	return pl.useBranch(named)
}

func (pl planner) forPull() (plan, error) {
	number, pull := pl.target.Number, pl.issue.pull
	remote := cmp.Or(pl.issue.remote, pl.remote)
	for _, r := range pl.records {
		if r.Pull == number && pl.isLocal(r.Branch) {
			return pl.useBranch(r.Branch)
		}
	}
	// Unless GitHub says that it is ours, it may be anyone's. A fork's own name
	// for its branch is not used: that is often "main".
	ours := pull != nil && !pull.Fork && git.ValidBranch(pull.HeadRef)
	branch := naming.Values{"issue": naming.Number(number), "slug": pl.branchSlug()}.Name("pr/{issue}-{slug}")
	if ours {
		branch = pull.HeadRef
	}
	chosen := plan{record: record{Branch: branch}}
	switch {
	case pl.isLocal(branch):
		chosen.record = pl.recordFor(branch)
	case remote == "":
		return chosen, errs.Errorf("there is no remote to fetch pull request %s from", pl.target).WithHint("add one with `git remote add`")
	case ours && remote == pl.remote && pl.isRemote(branch):
		chosen, _ = pl.useBranch(branch) // only a new branch can fail
	case ours && remote != pl.remote && pull.Open:
		f := branchFetch(remote, branch)
		chosen = plan{record: chosen.record, source: fromRemote, remote: remote, start: f.to, fetches: []fetch{f}}
	default:
		f := fetch{remote, fmt.Sprintf("refs/pull/%d/head", number), fmt.Sprintf("refs/devtool/pull/%d", number)}
		chosen = plan{record: chosen.record, source: fromPull, start: f.to, fetches: []fetch{f}}
	}
	chosen.record.Pull = number
	chosen.record.Fork = !ours
	return chosen, nil
}

// label says what the plan does to get its branch.
func (pl plan) label() string {
	start := strings.TrimPrefix(strings.TrimPrefix(pl.start, "refs/remotes/"), "refs/heads/")
	switch pl.source {
	case fromLocal:
		return "reuse branch " + pl.record.Branch
	case fromRemote:
		return "reuse branch " + start
	case fromPull:
		start = fmt.Sprintf("pull request #%d", pl.record.Pull)
	}
	return fmt.Sprintf("create branch %s from %s", pl.record.Branch, start)
}
