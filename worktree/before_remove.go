package worktree

import (
	"cmp"
	"context"

	"devtool/internal/errs"
	"devtool/worktree/internal/ports"
)

// runBeforeRemove runs the commands of worktree.before_remove in a worktree that is about to go.
// The ignored files that they write, such as logs, are noted in its record as not the user's.
func (p *Project) runBeforeRemove(ctx context.Context, e *entry) (ran bool, err error) {
	tree, err := p.main.RegisteredAt(e.Path)
	if err != nil {
		return false, err
	}
	w := e.workspace()
	cfg, err := p.setUpConfig(ctx, w)
	if err != nil {
		return false, err
	}
	untrusted := p.requireTrust(cfg, w, "worktree.before_remove")
	switch {
	case untrusted == nil && len(cfg.Worktree.BeforeRemove) == 0:
		return false, nil
	case e.Missing || lacksFiles(tree):
		p.emit(StepSkipped{"worktree.before_remove", "its files are not there"})
		return false, nil
	case e.record.awaitsAgreement():
		p.emit(StepSkipped{"worktree.before_remove", "it may run a fork's code"})
		return false, nil
	case untrusted != nil:
		return false, untrusted
	}
	held, err := ports.All()
	if err != nil {
		return false, err
	}
	w.Port, w.PortEnd = held[e.Path].First, held[e.Path].Last
	noteMade, err := p.watchIgnored(ctx, tree, &e.record)
	if err != nil {
		noteMade = func() {} // a forced removal still runs the commands
	}
	err = p.performAll(ctx, w, cfg.Worktree.BeforeRemove)
	noteMade()
	return true, cmp.Or(err, p.save(ctx, e.record))
}

func (p *Project) performAll(ctx context.Context, w *Workspace, commands []string) error {
	for _, command := range commands {
		err := p.perform(ctx, step{label: command, run: runQuietly(p.shellCommand(w, command))}, w)
		if err != nil {
			return errs.Refusef("worktree.before_remove: %v", err).
				WithHint("%s was kept; mend that, or pass --force to remove it anyway", w.Branch)
		}
	}
	return nil
}
