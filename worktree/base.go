package worktree

import (
	"context"
	"errors"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/worktree/internal/readiness"
)

// base is the branch that a worktree's work is meant to go on top of.
type base struct {
	name   string // as people write it, such as "origin/main"
	branch string // without its remote
	ref    string
	tip    git.ID
}

func baseAt(ref string, tip git.ID) base {
	name, isLocal := strings.CutPrefix(ref, "refs/heads/")
	if isLocal {
		return base{name, name, ref, tip}
	}
	name = strings.TrimPrefix(ref, "refs/remotes/")
	_, branch, _ := strings.Cut(name, "/")
	return base{name, branch, ref, tip}
}

// trunk is the default branch here and on the remote.
type trunk struct {
	trunkTips
	newest   base // the one that holds the other, or else the remote's
	diverged bool
}

var errNoTrunk = errors.New("cannot find the default branch")

func (p *Project) readTrunk(ctx context.Context) (t trunk, err error) {
	if t.trunkTips, err = p.trunkTips(ctx); err != nil {
		return t, err
	}
	if t.remote == "" {
		return t, errs.Errorf("%w", errNoTrunk).WithHint("fetch it, and run `git remote set-head origin --auto`")
	}
	t.newest = baseAt(t.remoteRef, t.remote)
	if t.local == "" {
		return t, nil
	}
	shared := t.local
	if t.local != t.remote {
		shared, err = p.main.MergeBase(ctx, t.local, t.remote)
	}
	if shared == t.remote {
		t.newest = baseAt("refs/heads/"+t.name, t.local)
	}
	t.diverged = shared != t.remote && shared != t.local
	return t, err
}

func (t trunkTips) tips() []git.ID {
	return slices.Compact(slices.DeleteFunc([]git.ID{t.local, t.remote}, git.ID.Missing))
}

// otherBase is what a branch made with --base goes on top of, for as long as the default branch lacks its start.
// Once that branch is deleted, it has presumably been merged. found is false where the default branch will do.
func (p *Project) otherBase(ctx context.Context, e entry, t trunk) (other base, found bool, err error) {
	start := e.ownStart()
	if start == "" {
		return other, false, nil
	}
	shared, err := p.main.MergeBaseOfAny(ctx, start, t.tips())
	if err != nil || shared == start {
		return other, false, err
	}
	if e.record.Base == "" { // a tag or a commit, which never moves
		return base{name: start.Short(), tip: start}, true, nil
	}
	tip, err := p.main.Lookup(ctx, e.record.Base)
	return baseAt(e.record.Base, tip), tip != "", err
}

// ownStart is where the branch's own commits begin, if we cut it from a base.
func (e entry) ownStart() git.ID {
	if e.record.Inherited || e.record.Pull != 0 || e.Branch != e.record.Branch {
		return ""
	}
	return e.record.Start
}

func (e entry) work(tree *git.Repo, status git.Status) readiness.Work {
	return readiness.Work{Name: e.name(), Tree: tree, Head: e.Head, Start: e.ownStart(), Status: status}
}

// baseRef is the branch that a new one is cut from, or "" for a tag or a commit.
func (d decision) baseRef() string {
	ref := d.start
	if d.tips["refs/heads/"+ref] != "" {
		return "refs/heads/" + ref
	}
	if strings.HasPrefix(ref, "refs/remotes/") || strings.HasPrefix(ref, "refs/heads/") {
		return ref
	}
	return ""
}
