package worktree

import (
	"cmp"
	"context"

	"golang.org/x/sync/errgroup"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/worktree/internal/naming"
)

// CreateOptions say which worktree to make, and how far to set it up.
type CreateOptions struct {
	Target string // 123, #123, pr:123, a URL or a branch
	Slug   string // in place of the one from the title
	Base   string // where a new branch starts, in place of the default branch

	NoInstall, NoBuild bool
	Agreed             bool // to run a fork's code, so there is no need to ask
}

// Workspace is a checkout that can be launched.
type Workspace struct {
	Path    string `json:"path"`
	Branch  string `json:"branch"`
	Issue   int    `json:"issue,omitempty"`
	Title   string `json:"title,omitempty"`
	Port    int    `json:"port,omitempty"`
	PortEnd int    `json:"port_end,omitempty"`
	Created bool   `json:"created"` // false when it was there already

	record record
	head   git.ID
	issue  *issue // nil until GitHub is asked

	copiedEarly []string // included files that were copied ahead of the checkout
}

// request is CreateOptions, checked, with what GitHub and the remote say about it.
type request struct {
	CreateOptions
	target     naming.Target
	remoteInfo remoteInfo
}

func (p *Project) checkOptions(options CreateOptions) (r request, err error) {
	r.CreateOptions = options
	if r.target, err = naming.ParseTarget(options.Target); err != nil {
		return r, err
	}
	r.Slug = naming.Slug(options.Slug)
	switch {
	case options.Slug != "" && r.Slug == "":
		return r, errs.Errorf("--slug %q has no Latin letter or digit", options.Slug).WithHint("try a few words, as in --slug fix-login")
	case options.Slug != "" && r.target.Branch != "":
		return r, errs.Errorf("--slug has no part in the branch %s", r.target).WithHint("leave it out, or give an issue's number")
	}
	return r, p.portPool().Check()
}

// Create makes the target's worktree, or finds it, and does whatever part of
// its set-up is not done yet.
func (p *Project) Create(ctx context.Context, options CreateOptions) (*Workspace, error) {
	r, err := p.prepareRequest(ctx, options)
	if err != nil {
		return nil, err
	}
	w, err := p.ensureWorktree(ctx, r)
	if err != nil {
		return nil, err
	}
	return w, p.setUp(ctx, w, options)
}

// prepareRequest stays off the network for a worktree that exists.
func (p *Project) prepareRequest(ctx context.Context, options CreateOptions) (request, error) {
	r, err := p.checkOptions(options)
	if err != nil {
		return r, err
	}
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return r, err
	}
	e, err := s.find(r.target)
	if err == nil && (e == nil || r.target.In.Name != "") { // a URL's repository needs checking
		r.remoteInfo, err = p.fetchRemoteInfo(ctx, r.target)
	}
	return r, err
}

// decision is a worktree that exists, or else the plan for one.
type decision struct {
	existing *entry
	plan
	tips map[string]git.ID
	head git.ID // once the branch exists
}

// decide finds the request's worktree, or plans one. It changes nothing.
func (p *Project) decide(ctx context.Context, r request) (d decision, err error) {
	var s *worktreeList
	var reading errgroup.Group
	reading.Go(func() (err error) {
		s, err = p.readWorktrees(ctx)
		return err
	})
	d.tips, err = p.main.BranchTips(ctx, "refs/heads", "refs/remotes")
	if err := cmp.Or(reading.Wait(), err); err != nil {
		return d, err
	}
	if d.existing, err = s.find(r.target); err != nil {
		return d, err
	}
	if d.existing == nil {
		d.plan, err = planner{worktreeList: s, remoteInfo: r.remoteInfo, tips: d.tips, target: r.target, slug: r.Slug, base: r.Base}.plan()
		if err != nil {
			return d, err
		}
		if d.existing, err = s.find(naming.Target{Branch: d.record.Branch}); err != nil {
			return d, err
		}
	}
	if r.Base != "" && (d.existing != nil || d.source != fromBase) {
		p.warnf("--base has no effect: the branch exists already")
	}
	if d.existing == nil {
		d.record.Path, err = p.chooseFolder(s, d.record)
		return d, err
	}
	if d.existing.Main {
		return d, errs.Refusef("%s is checked out in the main worktree, %s", d.existing.name(), d.existing.Path).
			WithHint("open that with `devtool worktree launch`, or switch it to another branch")
	}
	d.record = d.existing.recordWith(d.record)
	return d, nil
}

// recordWith is the worktree's record, with what a plan has found out since.
func (e entry) recordWith(planned record) record {
	r := e.record
	r.Issue = cmp.Or(e.issue, planned.Issue)
	r.Title = cmp.Or(r.Title, planned.Title)
	r.Pull = cmp.Or(planned.Pull, r.Pull)
	r.Fork = r.Fork || planned.Fork
	return r
}

func (d decision) workspace(info remoteInfo) *Workspace {
	w := &Workspace{
		Path: d.record.Path, Branch: d.record.Branch, Issue: d.record.Issue, Title: d.record.Title,
		Created: d.existing == nil, record: d.record, head: d.head,
	}
	if d.existing != nil {
		w.Branch, w.head = d.existing.name(), d.existing.Head
	}
	if info.issue.Number != 0 || info.issue.err != nil {
		w.issue = &info.issue
	}
	return w
}
