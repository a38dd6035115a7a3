package worktree

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"golang.org/x/sync/errgroup"

	"devtool/internal/git"
	"devtool/worktree/internal/ports"
	"devtool/worktree/internal/readiness"
)

// maxAtOnce bounds the git processes of a List.
const maxAtOnce = 32

// Listing is one worktree. Zero stands for no issue and no port.
type Listing struct {
	Issue  int    `json:"issue"`
	Title  string `json:"title"`
	Branch string `json:"branch"` // "" when HEAD is detached
	Path   string `json:"path"`

	Main    bool `json:"main"`
	Current bool `json:"current"`
	Missing bool `json:"missing"` // its folder is gone

	Dirty  bool `json:"dirty"`
	Ahead  int  `json:"ahead"` // of the default branch, as last fetched
	Behind int  `json:"behind"`
	Merged bool `json:"merged"`

	Worker      string  `json:"worker"`
	WorkerState string  `json:"worker_state"`
	WorkerPhase string  `json:"worker_phase"`
	WaitingFor  *string `json:"waiting_for"`
	Port        int     `json:"port"`
	PortEnd     int     `json:"port_end"`

	Readiness   *Readiness   `json:"readiness"`              // nil for the main worktree and for one that is merged
	PullRequest *PullRequest `json:"pull_request,omitempty"` // from AddPullRequests

	Error string `json:"error,omitempty"` // why Dirty is not known

	pull int // the pull request that it was made from
}

// Names lists the worktrees with no more than git's list and our records
// say, which is quick enough for completion: the main one, then by issue.
func (p *Project) Names(ctx context.Context) ([]Listing, error) {
	_, listings, err := p.names(ctx)
	return listings, err
}

func (p *Project) names(ctx context.Context) ([]entry, []Listing, error) {
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return nil, nil, err
	}
	slices.SortStableFunc(s.entries[1:], byIssue)
	entries := slices.DeleteFunc(s.entries, func(e entry) bool { return e.Bare })
	listings := make([]Listing, len(entries))
	for i, e := range entries {
		listings[i] = Listing{
			Issue: e.issue, Title: e.record.Title, Branch: e.Branch, Path: e.Path,
			Main: e.Main, Current: e.Path == p.here.Root, Missing: e.Missing, pull: e.record.Pull,
		}
	}
	return entries, listings, nil
}

// List is Names with the state of each. It uses no network.
func (p *Project) List(ctx context.Context) ([]Listing, error) {
	var (
		trunk      trunk
		remoteTips map[string]git.ID
		merges     []mergeStatus
		workers    map[string]Worker
		held       map[string]ports.Range
		group      errgroup.Group
	)
	group.SetLimit(maxAtOnce)
	// Before the statuses take every core: these calls must follow one another.
	group.Go(func() (err error) {
		trunk, err = p.readTrunk(ctx)
		if errors.Is(err, errNoTrunk) {
			return nil
		}
		return err
	})
	entries, listings, err := p.names(ctx)
	if err := cmp.Or(group.Wait(), err); err != nil {
		return nil, err
	}
	group.Go(func() (err error) {
		merges, err = p.mergeStatuses(ctx, trunk.trunkTips, entries)
		return err
	})
	group.Go(func() (err error) {
		workers, err = p.options.Tools.Workers.ByFolder(ctx)
		if err != nil && ctx.Err() == nil {
			p.warnf("workers are not shown: %v", err)
		}
		held, err = ports.All()
		return err
	})
	group.Go(func() (err error) {
		remoteTips, err = p.remoteTipsOf(ctx, entries)
		return err
	})
	works := make([]readiness.Work, len(listings))
	for i := range listings {
		group.Go(func() error {
			works[i] = p.readChanges(ctx, entries[i], &listings[i])
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	for i := range listings {
		l := &listings[i]
		l.Ahead, l.Behind = merges[i].ahead, merges[i].behind
		l.Merged = merges[i].merged
		l.Worker, l.WorkerState = workers[l.Path].ID, workers[l.Path].State
		l.WorkerPhase, l.WaitingFor = workers[l.Path].Phase, workers[l.Path].WaitingFor
		l.Port, l.PortEnd = held[l.Path].First, held[l.Path].Last
	}
	return listings, p.addReadiness(ctx, trunk, remoteTips, works, listings)
}

// readChanges notes a failure in the listing, so that one broken worktree does not hide the others.
func (p *Project) readChanges(ctx context.Context, e entry, l *Listing) readiness.Work {
	if l.Missing {
		return e.work(nil, git.Status{})
	}
	var status git.Status
	tree, err := p.main.WorktreeAt(l.Path)
	if err == nil {
		status, err = tree.Status(ctx)
	}
	if err != nil {
		l.Error = err.Error()
	}
	l.Dirty = status.Dirty()
	return e.work(tree, status)
}
