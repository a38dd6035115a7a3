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

// origin is where a worktree's branch comes from.
type origin int

const (
	fromLocal  origin = iota // it exists here
	fromRemote               // a remote has it, and it will track that
	fromPull                 // a pull request's head
	fromBase                 // it is new
)

// plan is how to get a target's branch.
type plan struct {
	record  record
	origin  origin
	start   string // the revision that a branch not yet here starts at
	remote  string // for fromRemote
	fetches []fetch
}

// planner decides from what it is given, and does nothing.
type planner struct {
	*survey
	news
	tips       map[string]git.ID // local and remote-tracking branches
	target     naming.Target
	slug, base string // from the flags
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
	for _, f := range pl.refresh(pl.trunk.Name, pl.tips) {
		if !slices.Contains(chosen.fetches, f) {
			chosen.fetches = append(chosen.fetches, f)
		}
	}
	return chosen, err
}

func (pl planner) isLocal(branch string) bool { return pl.tips["refs/heads/"+branch] != "" }

// below lists the names of the refs under a prefix.
func (pl planner) below(prefix string) (names []string) {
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
	return pl.below(git.TrackingRef(pl.remote, ""))
}

// take plans for a branch by name: the local one, else the remote's, else a new one.
func (pl planner) take(branch string) (plan, error) {
	switch {
	case pl.isLocal(branch):
		return plan{record: pl.recordFor(branch), origin: fromLocal}, nil
	case slices.Contains(pl.remoteBranches(), branch):
		return plan{record{Branch: branch}, fromRemote, git.TrackingRef(pl.remote, branch), pl.remote, pl.refresh(branch, pl.tips)}, nil
	}
	fresh := plan{record: record{Branch: branch}, origin: fromBase, start: cmp.Or(pl.base, pl.trunk.Ref)}
	if pl.base == "" && pl.tips[pl.trunk.Ref] == "" && pl.heads[pl.trunk.Name] == "" {
		return fresh, errs.Errorf("there is no default branch to start from").WithHint("make a first commit, or pass --base")
	}
	name, qualified := strings.CutPrefix(pl.base, pl.remote+"/")
	// The local default branch is usually stale, so its name means the remote's.
	if slices.Contains(pl.remoteBranches(), name) && name != "HEAD" && (qualified || !pl.isLocal(name) || name == pl.trunk.Name) {
		fresh.start, fresh.fetches = git.TrackingRef(pl.remote, name), pl.refresh(name, pl.tips)
	}
	return fresh, nil
}

func (pl planner) forBranch() (plan, error) {
	branch := pl.target.Branch
	if pl.isLocal(branch) || slices.Contains(pl.remoteBranches(), branch) {
		return pl.take(branch)
	}
	// "origin/fix" means origin's "fix".
	remote, name, _ := strings.Cut(branch, "/")
	switch ref := git.TrackingRef(remote, name); {
	case remote == pl.remote && slices.Contains(pl.remoteBranches(), name):
		return pl.take(name)
	case pl.tips[ref] != "" && !pl.isLocal(name) && git.ValidBranch(name):
		return plan{record: record{Branch: name}, origin: fromRemote, start: ref, remote: remote}, nil
	case pl.tips[ref] != "" || remote == pl.remote:
		return plan{}, errs.Errorf("a local branch called %s would be taken for a remote one", branch).WithHint("leave out %s/", remote)
	}
	return pl.take(branch)
}

func (pl planner) forIssue() (plan, error) {
	number := pl.target.Number
	for _, r := range pl.records {
		if (r.Issue == number || r.Pull == number) && pl.isLocal(r.Branch) {
			return pl.take(r.Branch)
		}
	}
	named := pl.scheme.Branch(number, cmp.Or(pl.slug, naming.Slug(pl.issue.Title)))
	for _, exact := range []bool{true, false} {
		for _, branches := range [][]string{pl.below("refs/heads/"), pl.remoteBranches()} {
			branches = slices.DeleteFunc(branches, func(branch string) bool {
				match := pl.scheme.Read(branch)
				return match.Issue != number || match.Exact != exact || !git.ValidBranch(branch)
			})
			switch {
			case len(branches) == 1:
				return pl.take(branches[0])
			case pl.slug != "" && slices.Contains(branches, named):
				return pl.take(named)
			case len(branches) > 1:
				return plan{}, ambiguous(pl.target, "branches", slices.Sorted(slices.Values(branches)))
			}
		}
	}
	return pl.take(named)
}

func (pl planner) forPull() (plan, error) {
	number, pull := pl.target.Number, pl.issue.pull
	remote := cmp.Or(pl.issue.remote, pl.remote)
	for _, r := range pl.records {
		if r.Pull == number && pl.isLocal(r.Branch) {
			return pl.take(r.Branch)
		}
	}
	// Unless GitHub says that it is ours, it may be anyone's. A fork's own name
	// for its branch is not used: that is often "main".
	ours := pull != nil && !pull.Fork && git.ValidBranch(pull.HeadRef)
	branch := naming.Values{"issue": naming.Number(number), "slug": cmp.Or(pl.slug, naming.Slug(pl.issue.Title))}.Name("pr/{issue}-{slug}")
	if ours {
		branch = pull.HeadRef
	}
	chosen := plan{record: record{Branch: branch}}
	switch {
	case pl.isLocal(branch):
		chosen.record = pl.recordFor(branch)
	case remote == "":
		return chosen, errs.Errorf("there is no remote to fetch pull request %s from", pl.target).WithHint("add one with `git remote add`")
	case ours && remote == pl.remote && slices.Contains(pl.remoteBranches(), branch):
		chosen, _ = pl.take(branch) // only a new branch can fail
	case ours && remote != pl.remote && pull.Open:
		f := branchFetch(remote, branch)
		chosen.origin, chosen.start, chosen.remote, chosen.fetches = fromRemote, f.to, remote, []fetch{f}
	default:
		f := fetch{remote, fmt.Sprintf("refs/pull/%d/head", number), fmt.Sprintf("refs/devtool/pull/%d", number)}
		chosen.origin, chosen.start, chosen.fetches = fromPull, f.to, []fetch{f}
	}
	chosen.record.Pull, chosen.record.Fork = number, !ours
	return chosen, nil
}

// label says what the plan does to get its branch.
func (pl plan) label() string {
	start := strings.TrimPrefix(strings.TrimPrefix(pl.start, "refs/remotes/"), "refs/heads/")
	switch pl.origin {
	case fromLocal:
		return "reuse branch " + pl.record.Branch
	case fromRemote:
		return "reuse branch " + start
	case fromPull:
		start = fmt.Sprintf("pull request #%d", pl.record.Pull)
	}
	return fmt.Sprintf("create branch %s from %s", pl.record.Branch, start)
}
