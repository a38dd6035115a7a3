package worktree

import (
	"cmp"
	"context"

	"devtool/internal/errs"
)

// Resumed is a worker that Resume looked at.
type Resumed struct {
	Path    string `json:"path"`
	Branch  string `json:"branch"`
	Worker  string `json:"worker"`
	Started bool   `json:"started"` // false when it was running still
}

// Resume brings back the worker of each target's worktree, as after a reboot: with its name, its panes,
// its ports and its agent's conversation. Without targets it takes every worktree that has had one.
func (p *Project) Resume(ctx context.Context, targets []string) ([]Resumed, error) {
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return nil, err
	}
	chosen := s.entries
	if len(targets) > 0 {
		if chosen, err = s.choose(p.dir, targets); err != nil {
			return nil, err
		}
	}
	workers, err := p.options.Tools.Workers.ByFolder(ctx)
	if err != nil {
		return nil, err
	}
	results := []Resumed{}
	var failure error
	for _, e := range chosen {
		worker, known := workers[e.Path]
		if !known && len(targets) == 0 {
			continue
		}
		err := p.resumeOne(ctx, e, known)
		if err == nil {
			results = append(results, Resumed{e.Path, e.name(), worker.ID, worker.State == "orphaned"})
		} else if failure != nil {
			p.emit(Failure{failure})
		}
		failure = cmp.Or(err, failure)
	}
	return results, failure
}

func (p *Project) resumeOne(ctx context.Context, e entry, hasWorker bool) error {
	if !hasWorker {
		return errs.Refusef("%s has no worker to bring back", e.name()).WithHint("start one with `devtool worktree %s --agent NAME`", e.name())
	}
	w, err := p.Existing(ctx, e.Path)
	if err != nil {
		return err
	}
	if err := p.requireAgreement(ctx, w, false); err != nil {
		return err
	}
	spec := p.workerSpec(w)
	spec.AsBefore = true
	return p.options.Tools.Workers.Start(ctx, spec)
}
