package worktree

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/words"
)

// testCommand is the main worktree's where that has a team file, so that a branch cannot excuse itself.
func (m *merging) testCommand(ctx context.Context) (string, error) {
	w := m.entry.workspace()
	cfg, err := m.setUpConfig(ctx, w)
	if m.main.Root != m.here.Root && m.main.Root != "" && exists(filepath.Join(m.main.Root, config.TeamFile)) {
		cfg, err = config.Load(ctx, m.main)
		w.Path = m.main.Root // where to trust it
	}
	if err != nil {
		return "", err
	}
	return cfg.Worktree.Test, m.requireTrust(cfg, w, "worktree.test")
}

// verify runs the check and the team's tests on the synced branch.
func (m *merging) verify(ctx context.Context, tip git.ID, test string) error {
	if check := m.Project.options.Tools.Check; check != nil {
		if err := check(ctx, m.entry.Path, m.onto.ref); err != nil {
			return err
		}
	}
	if test == "" {
		m.emit(StepSkipped{"tests", "worktree.test is not set"})
	} else if err := m.runTests(ctx, test); err != nil {
		return err
	}
	return m.requireUnchanged(ctx, tip)
}

// runTests notes the ignored files that they write, such as caches, as not the user's.
func (m *merging) runTests(ctx context.Context, command string) error {
	w := m.entry.workspace()
	if err := m.requireAgreement(ctx, w, m.options.Agreed); err != nil {
		return err
	}
	if err := m.reservePorts(ctx, w); err != nil {
		return err
	}
	m.entry.record = w.record
	noteMade, err := m.watchIgnored(ctx, m.tree, &m.entry.record)
	if err != nil {
		return err
	}
	err = m.perform(ctx, step{label: command, run: runQuietly(m.shellCommand(w, command))}, w)
	noteMade()
	if failure, ok := errors.AsType[*errs.Error](err); ok {
		err = failure.WithHint("nothing was merged; %s", m.howToSeeFailure())
	}
	return cmp.Or(err, m.save(ctx, m.entry.record))
}

func (m *merging) howToSeeFailure() string {
	if m.synced == UpToDate {
		return "mend that in " + m.entry.Path
	}
	return fmt.Sprintf("the tests ran on top of %s, so to see this run `devtool worktree sync %s` first", m.onto.name, m.entry.Branch)
}

// requireUnchanged makes sure that the verdict is about the commit that will be merged.
func (m *merging) requireUnchanged(ctx context.Context, tip git.ID) error {
	now, _, err := m.readyToMove(ctx, m.entry.Path)
	if err != nil {
		return err
	}
	if now.Head != tip || now.Branch != m.entry.Branch {
		return errs.Refusef("%s moved while it was being tested", m.entry.Branch).WithHint("run this command again")
	}
	status, err := m.tree.Status(ctx)
	if err == nil && len(status.Changed) > 0 {
		return errs.Refusef("files changed while %s was being tested: %s", m.entry.Branch, words.Sample(status.Changed, maxNamedPaths)).
			WithHint("commit them or undo that, in %s", m.entry.Path)
	}
	return err
}
