package worktree

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/store"
	"devtool/internal/words"
	"devtool/worktree/internal/rewrite"
)

// MergeOptions say which branch to finish, and how.
type MergeOptions struct {
	Target      string
	Squash      bool
	Keep        bool // the worktree stays afterwards
	PullRequest bool // push the branch and open one, in place of merging
	Agreed      bool // so there is no need to ask
}

// Merge is a branch that was merged, or offered as a pull request.
type Merge struct {
	Branch      string       `json:"branch"`
	Into        string       `json:"into"`
	Commit      string       `json:"commit"`  // the new tip of Into, or the one that was pushed
	Commits     int          `json:"commits"` // of the branch; 0 when it was merged already
	PullRequest *PullRequest `json:"pull_request"`
	Removed     *Removal     `json:"removed"`
}

// merging is one Merge under way.
type merging struct {
	*Project
	options MergeOptions
	entry   entry // as it was before the sync
	tree    *git.Repo
	trunk   trunk
	onto    base
	synced  SyncOutcome
	result  Merge
}

// Merge syncs a branch, checks and tests it, brings it into the local default branch, and removes its
// worktree. If it fails before the last step, no branch and no file has changed. If it is killed, running it again finishes it.
//
// report, unless it is nil, is called before the workers are closed, as we may be running in one.
func (p *Project) Merge(ctx context.Context, options MergeOptions, report func(Merge) error) error {
	if report == nil {
		report = func(Merge) error { return nil }
	}
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return err
	}
	if landed, found := s.halfRemoved(options.Target); found {
		return p.finishRemoval(ctx, landed, report)
	}
	e, err := s.findByPart(p.dir, options.Target)
	if err != nil {
		return err
	}
	m := &merging{Project: p, options: options, entry: *e}
	if err := m.run(ctx); err != nil {
		return &errs.Error{Err: err, Code: errs.ExitRefused}
	}
	if options.Keep || options.PullRequest {
		return report(m.result)
	}
	return m.cleanUp(ctx, report)
}

func (m *merging) run(ctx context.Context) error {
	unlock, err := m.lock(ctx)
	if err != nil {
		return err
	}
	defer unlock()
	isMerged, err := m.prepare(ctx)
	if err != nil || isMerged {
		return err
	}
	test, err := m.testCommand(ctx)
	if err != nil {
		return err
	}
	tip, commits, err := m.plan(ctx)
	if err != nil {
		return err
	}
	if err := m.moveBranch(ctx, m.tree, m.entry.Branch, m.entry.Head, tip, m.synced.reflogMessage(m.onto)); err != nil {
		return err
	}
	err = m.verify(ctx, tip, test)
	if err == nil && m.options.PullRequest {
		err = m.offer(ctx, tip, commits)
	} else if err == nil {
		err = m.land(ctx, tip, commits)
	}
	if err != nil && m.result.Commit == "" {
		return errors.Join(err, m.undoSync(context.WithoutCancel(ctx), tip))
	}
	return errors.Join(err, m.noteNewStart(ctx, m.entry, m.onto.tip))
}

// lock lets one merge run at a time, so that each is tested on top of the one before.
func (m *merging) lock(ctx context.Context) (unlock func(), err error) {
	file := filepath.Join(m.here.StateDir(), "worktree-merge.lock")
	unlockMerges, err := store.TryLock(file)
	if errors.Is(err, store.ErrLocked) {
		m.emit(Note{"Waiting for another merge to finish."})
		unlockMerges, err = store.Lock(ctx, file)
	}
	if err != nil {
		return nil, err
	}
	unlockWorktree, err := m.lockWorktree(ctx, m.entry.Path)
	if err != nil {
		unlockMerges()
		return nil, err
	}
	return func() {
		unlockWorktree()
		unlockMerges()
	}, nil
}

// prepare fetches, and finds what would stop the merge before any time is spent on it.
func (m *merging) prepare(ctx context.Context) (isMerged bool, err error) {
	if m.entry, m.tree, err = m.readyToMove(ctx, m.entry.Path); err != nil {
		return false, err
	}
	if err := m.fetchFor(ctx, []entry{m.entry}); err != nil {
		return false, err
	}
	if !m.options.PullRequest {
		if _, err := m.checkoutOfTrunk(ctx); err != nil {
			return false, err
		}
	}
	if m.trunk, err = m.readTrunk(ctx); err != nil {
		return false, err
	}
	if m.entry.Branch == m.trunk.name {
		return false, errs.Refusef("%s is the default branch", m.trunk.name).WithHint("name a worktree; `devtool worktree list` shows them")
	}
	if err := m.requireCommitted(ctx); err != nil {
		return false, err
	}
	statuses, err := m.mergeStatuses(ctx, m.trunk.trunkTips, []entry{m.entry})
	if err != nil {
		return false, err
	}
	m.result = Merge{Branch: m.entry.Branch, Into: m.trunk.name}
	if statuses[0].merged {
		m.result.Commit = string(m.trunk.newest.tip)
		return true, nil
	}
	return false, m.chooseBase(ctx)
}

// requireCommitted makes sure that what is tested is what is merged, and that the clean-up will lose nothing.
func (m *merging) requireCommitted(ctx context.Context) error {
	status, err := m.tree.Status(ctx)
	if err != nil {
		return err
	}
	if status.Dirty() {
		return errs.Refusef("%s has work that is not committed: %s", m.entry.Branch, words.Sample(slices.Concat(status.Changed, status.Untracked), maxNamedPaths)).
			WithHint("commit it or move it away, in %s", m.entry.Path)
	}
	if m.options.Keep || m.options.PullRequest {
		return nil
	}
	const keepHint = "pass --keep to merge it and keep the worktree"
	s, err := m.readWorktrees(ctx)
	if err != nil {
		return err
	}
	if err := s.removable(m.entry); err != nil {
		return errs.Refusef("%w", err).WithHint(keepHint)
	}
	held, err := m.contentsOf(ctx, m.entry, m.trunk.trunkTips, true)
	if err == nil && len(held.lost) > 0 {
		return errs.Refusef("removing %s afterwards would lose:\n%s", m.entry.Branch, strings.Join(held.lost, "\n")).WithHint("move that away, or " + keepHint)
	}
	return err
}

func (m *merging) chooseBase(ctx context.Context) error {
	other, found, err := m.otherBase(ctx, m.entry, m.trunk)
	switch {
	case err != nil:
		return err
	case found && m.options.PullRequest && other.branch != "":
		m.onto = other
	case found:
		return errs.Refusef("%s was started from %s, which %s does not have", m.entry.Branch, other.name, m.trunk.name).
			WithHint("merge that first, or merge this branch with git")
	case m.options.PullRequest: // without what only the local branch has
		m.onto = baseAt(m.trunk.remoteRef, m.trunk.remote)
	case m.trunk.diverged:
		return errs.Refusef("%s and %s have diverged", m.trunk.name, m.trunk.newest.name).WithHint("run `git pull` on %s first", m.trunk.name)
	case m.trunk.local == "":
		return errs.Refusef("there is no local branch %s to merge into", m.trunk.name).WithHint("run `git branch %s %s`", m.trunk.name, m.trunk.newest.name)
	default:
		m.onto = m.trunk.newest
	}
	return nil
}

// plan makes the synced commits, and asks whether to go on.
func (m *merging) plan(ctx context.Context) (tip git.ID, commits []git.Commit, err error) {
	if tip, m.synced, err = m.syncedTip(ctx, m.entry, m.onto); err != nil {
		return "", nil, err
	}
	if commits, err = m.main.Log(ctx, m.onto.tip, tip); err != nil {
		return "", nil, err
	}
	if len(commits) == 0 {
		return "", nil, errs.Refusef("%s has no commit that %s lacks", m.entry.Branch, m.onto.name).
			WithHint("`devtool worktree remove %s` removes it", m.entry.Branch)
	}
	m.result.Into, m.result.Commits = m.onto.branch, len(commits)
	return tip, commits, m.confirm(ctx)
}

func (m *merging) confirm(ctx context.Context) error {
	what := fmt.Sprintf("%s of %s", words.Count(m.result.Commits, "commit"), m.entry.Branch)
	question := fmt.Sprintf("Merge %s into %s, and remove its worktree?", what, m.result.Into)
	switch {
	case m.options.Agreed:
		return nil
	case m.options.PullRequest:
		question = fmt.Sprintf("Push %s, and open a pull request into %s?", what, m.result.Into)
	case m.options.Keep:
		question = fmt.Sprintf("Merge %s into %s?", what, m.result.Into)
	}
	if !m.attended() {
		return errs.Refusef("there is no terminal to ask on: %s", question).WithHint("pass --yes")
	}
	yes, err := m.Project.options.Confirm(ctx, question)
	if err == nil && !yes {
		return errs.Refusef("nothing was changed")
	}
	return err
}

// land moves the default branch, and the files of the worktree that has it checked out.
func (m *merging) land(ctx context.Context, tip git.ID, commits []git.Commit) (err error) {
	start := time.Now()
	landing := tip
	switch {
	case m.options.Squash:
		landing, err = rewrite.Squash(ctx, m.main, commits, m.onto.tip, rewrite.Describe(m.entry.issue, m.entry.record.Title, commits))
	case !rewrite.IsLine(commits): // a fast-forward would make the branch's side the first parent
		landing, err = rewrite.Merge(ctx, m.main, m.onto.tip, tip, "Merge branch '"+m.entry.Branch+"'")
	}
	if err != nil {
		return err
	}
	checkout, err := m.checkoutOfTrunk(ctx)
	if err != nil {
		return err
	}
	now, err := m.main.Lookup(ctx, "refs/heads/"+m.trunk.name)
	reason := "devtool merge: " + m.entry.Branch
	switch {
	case err != nil:
	case now != m.trunk.local:
		err = errs.Refusef("%s moved while %s was being tested", m.trunk.name, m.entry.Branch).WithHint("run this command again")
	case checkout != nil:
		err = m.moveBranch(ctx, checkout, m.trunk.name, now, landing, reason)
	default:
		err = m.main.MoveRefs(ctx, reason, []git.Move{{Ref: "refs/heads/" + m.trunk.name, From: now, To: landing}})
	}
	if err == nil {
		m.result.Commit = string(landing)
		m.stepDone("merge into "+m.trunk.name, start)
	}
	return err
}

// checkoutOfTrunk is the worktree that has the default branch, ready to move, or nil when none has.
func (m *merging) checkoutOfTrunk(ctx context.Context) (*git.Repo, error) {
	tips, err := m.trunkTips(ctx)
	if err != nil {
		return nil, err
	}
	s, err := m.readWorktrees(ctx)
	if err != nil {
		return nil, err
	}
	for _, e := range s.entries {
		branch := e.Branch
		if tree, err := m.main.WorktreeAt(e.Path); err == nil && branch == "" {
			branch = tree.RebasingBranch()
		}
		if branch == tips.name && !e.Bare {
			_, tree, err := m.readyToMove(ctx, e.Path)
			return tree, err
		}
	}
	return nil, nil
}

// undoSync takes the branch back to where it was, unless someone has committed to it meanwhile.
func (m *merging) undoSync(ctx context.Context, tip git.ID) error {
	now, err := m.tree.Lookup(ctx, "HEAD")
	if err != nil || now != tip {
		return err
	}
	if err := m.moveBranch(ctx, m.tree, m.entry.Branch, tip, m.entry.Head, "devtool merge: undone"); err != nil {
		return fmt.Errorf("%s stays synced with %s: %w", m.entry.Branch, m.onto.name, err)
	}
	return nil
}
