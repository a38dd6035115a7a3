package worktree

import (
	"context"
	"errors"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/worktree/internal/advance"
	"devtool/worktree/internal/rewrite"
)

// SyncOutcome is what became of one worktree.
type SyncOutcome string

// The values are the words that users and JSON see. After the last three, the worktree is as it was.
const (
	UpToDate      SyncOutcome = "up-to-date"
	FastForwarded SyncOutcome = "fast-forwarded"
	Rebased       SyncOutcome = "rebased"
	MergedIn      SyncOutcome = "merged-in" // the base was merged into a branch that others may have
	Conflicted    SyncOutcome = "conflict"
	Skipped       SyncOutcome = "skipped"
	SyncFailed    SyncOutcome = "failed"
)

// reflogMessage words a rebase as git does, since that is how a branch is later known to have had commits of its own.
func (o SyncOutcome) reflogMessage(onto base) string {
	if o == Rebased {
		return "rebase (finish): by devtool, onto " + onto.name
	}
	return "devtool sync: " + string(o) + ", " + onto.name
}

// Synced is one worktree after Sync.
type Synced struct {
	Path      string      `json:"path"`
	Branch    string      `json:"branch"`
	Base      string      `json:"base"`
	Outcome   SyncOutcome `json:"outcome"`
	Conflicts []string    `json:"conflicts,omitempty"` // files
	Reason    string      `json:"reason,omitempty"`
	Err       error       `json:"-"`
}

// Sync fetches, and brings each target's branch on top of its base. Without targets it takes every
// linked worktree. Uncommitted work goes along, and one that cannot be synced is left as it was.
func (p *Project) Sync(ctx context.Context, targets []string) ([]Synced, error) {
	s, err := p.readWorktrees(ctx)
	if err != nil {
		return nil, err
	}
	chosen, err := s.choose(p.dir, targets)
	if err != nil {
		return nil, err
	}
	if err := p.fetchFor(ctx, chosen); err != nil {
		return nil, err
	}
	t, err := p.readTrunk(ctx)
	if err != nil {
		return nil, err
	}
	if t.diverged {
		p.warnf("%s and %s have diverged, so branches follow %[2]s", t.name, t.newest.name)
	}
	results := []Synced{}
	for _, e := range chosen {
		result := Synced{Path: e.Path, Branch: e.name()}
		result.fail(p.syncOne(ctx, t, &result))
		results = append(results, result)
		if ctx.Err() != nil {
			break
		}
	}
	return results, ctx.Err()
}

func (s *Synced) fail(err error) {
	if err == nil {
		return
	}
	s.Outcome, s.Reason, s.Err = SyncFailed, err.Error(), err
	if refusal, ok := errors.AsType[*errs.Error](err); ok && refusal.Code == errs.ExitRefused {
		s.Outcome = Skipped
	}
	if conflict, ok := errors.AsType[*rewrite.ConflictError](err); ok {
		s.Outcome, s.Conflicts = Conflicted, conflict.Files
	}
	if blocked, ok := errors.AsType[*advance.BlockedError](err); ok {
		s.Outcome, s.Conflicts = Conflicted, blocked.Files
	}
}

func (p *Project) syncOne(ctx context.Context, t trunk, result *Synced) error {
	unlock, err := p.lockWorktree(ctx, result.Path)
	if err != nil {
		return err
	}
	defer unlock()
	e, tree, err := p.readyToMove(ctx, result.Path)
	if err != nil {
		return err
	}
	onto, found, err := p.otherBase(ctx, e, t)
	if err != nil {
		return err
	}
	if !found {
		onto = t.newest
	}
	result.Base = onto.name
	statuses, err := p.mergeStatuses(ctx, t.trunkTips, []entry{e})
	if err != nil {
		return err
	}
	if statuses[0].merged { // moving it would only hide that
		result.Outcome, result.Reason = UpToDate, "it is merged already"
		return nil
	}
	var tip git.ID
	if tip, result.Outcome, err = p.syncedTip(ctx, e, onto); err != nil {
		return err
	}
	if err := p.moveBranch(ctx, tree, e.Branch, e.Head, tip, result.Outcome.reflogMessage(onto)); err != nil {
		return err
	}
	return p.noteNewStart(ctx, e, onto.tip)
}

// syncedTip makes the commit that a synced branch would have. It moves nothing.
func (p *Project) syncedTip(ctx context.Context, e entry, onto base) (git.ID, SyncOutcome, error) {
	theirs, shared, err := p.othersCopies(ctx, e)
	if err != nil {
		return "", "", err
	}
	tip, outcome := e.Head, UpToDate
	for _, next := range append(theirs, onto) {
		mayRebase := !shared && next == onto
		moved, how, err := p.takeIn(ctx, e, tip, next, mayRebase)
		if err != nil {
			return "", "", explainConflict(err, e, next, mayRebase)
		}
		if moved != tip && outcome != MergedIn {
			outcome = how
		}
		tip = moved
	}
	return tip, outcome, nil
}

// takeIn gives a commit that has both tip and other.
func (p *Project) takeIn(ctx context.Context, e entry, tip git.ID, other base, mayRebase bool) (git.ID, SyncOutcome, error) {
	switch common, err := p.main.MergeBase(ctx, tip, other.tip); {
	case err != nil || common == other.tip:
		return tip, UpToDate, err
	case common == tip:
		return other.tip, FastForwarded, nil
	}
	since, err := e.work(nil, git.Status{}).Base(ctx, p.main, []git.ID{other.tip})
	if err != nil {
		return "", "", err
	}
	commits, err := p.main.Log(ctx, since, tip)
	switch {
	case err != nil:
		return "", "", err
	case mayRebase && len(commits) == 0:
		return other.tip, Rebased, nil
	case mayRebase && rewrite.IsLine(commits):
		rebased, err := rewrite.Rebase(ctx, p.main, commits, other.tip)
		return rebased, Rebased, err
	}
	merged, err := rewrite.Merge(ctx, p.main, tip, other.tip, "Merge "+other.name+" into "+e.Branch)
	return merged, MergedIn, err
}

func explainConflict(err error, e entry, other base, rebasing bool) error {
	conflict, ok := errors.AsType[*rewrite.ConflictError](err)
	if !ok {
		return err
	}
	verb := "merge"
	if rebasing {
		verb = "rebase"
	}
	return errs.Refusef("%s and %s have %w", e.Branch, other.name, conflict).
		WithHint("it is as it was; to resolve that, run `git %s %s` in %s", verb, other.name, e.Path)
}

// othersCopies lists the remotes' branches of this name that have news. A branch that is on a remote, or is a pull request's, is shared.
func (p *Project) othersCopies(ctx context.Context, e entry) (withNews []base, shared bool, err error) {
	tips, err := p.main.BranchTips(ctx, "refs/remotes/*/"+e.Branch)
	if err != nil {
		return nil, false, err
	}
	for ref, tip := range tips {
		// Where the user rewrote it since, merging the old commits back would undo that.
		wasOurs, err := p.main.WasTipOf(ctx, e.Branch, tip)
		if err != nil {
			return nil, false, err
		}
		if !wasOurs && !e.record.Fork {
			withNews = append(withNews, baseAt(ref, tip))
		}
	}
	slices.SortFunc(withNews, func(a, b base) int { return strings.Compare(a.ref, b.ref) })
	return withNews, len(tips) > 0 || e.record.Pull != 0, nil
}

// noteNewStart keeps the record true after the branch's own commits have moved.
func (p *Project) noteNewStart(ctx context.Context, e entry, start git.ID) error {
	if e.ownStart() == "" || e.record.Start == start {
		return nil
	}
	e.record.Start = start
	return p.save(ctx, e.record)
}

// fetchFor brings the default branch up to date, and the remote's copy and the base of each branch.
func (p *Project) fetchFor(ctx context.Context, entries []entry) error {
	var branches []string
	for _, e := range entries {
		branches = append(branches, e.Branch, baseAt(e.record.Base, "").branch)
	}
	return p.refreshTrunk(ctx, branches...)
}
