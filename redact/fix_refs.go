package redact

import (
	"maps"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/git"
)

// moveRefs points the branches, and a detached HEAD, at the copies, and brings
// each affected index along: left alone, it would stage the secrets again.
func (f *fix) moveRefs(result *FixResult) error {
	moves, tags, err := f.planMoves()
	if err != nil {
		return err
	}
	checkouts, err := f.checkoutsOf(moves)
	if err != nil {
		return err
	}
	warnings, err := f.keepValues(checkouts)
	if err != nil {
		return err
	}
	// Indexes first: if we die between the two, a second run finishes the job.
	for _, checkout := range checkouts {
		if _, err := checkout.ReplaceStaged(f.ctx, f.blobs); err != nil {
			return err
		}
		if err := checkout.Refresh(f.ctx); err != nil {
			return err
		}
	}
	if err := f.repo.MoveRefs(f.ctx, "devtool redact history --fix", moves); err != nil {
		return err
	}
	result.Findings, result.Moves, result.Tags = append(result.Findings, warnings...), moves, tags
	return nil
}

func (f *fix) planMoves() (moves, tags []git.Move, err error) {
	tips, err := f.repo.RefTips(f.ctx)
	if err != nil {
		return nil, nil, err
	}
	if branch, err := f.repo.Branch(f.ctx); err != nil {
		return nil, nil, err
	} else if branch == "" {
		if tips["HEAD"], err = f.repo.Lookup(f.ctx, "HEAD"); err != nil {
			return nil, nil, err
		}
	}
	for _, ref := range slices.Sorted(maps.Keys(tips)) {
		switch copied, ok := f.copies[tips[ref]]; {
		case ok && strings.HasPrefix(ref, "refs/tags/"):
			tags = append(tags, git.Move{Ref: ref, From: tips[ref], To: copied})
		case ok:
			moves = append(moves, git.Move{Ref: ref, From: tips[ref], To: copied})
		}
	}
	return moves, tags, nil
}

// checkoutsOf returns the worktrees whose HEAD moves. It refuses while any is in
// the middle of something that still names the old commits.
func (f *fix) checkoutsOf(moves []git.Move) (checkouts []*git.Repo, err error) {
	worktrees, err := f.repo.Worktrees(f.ctx)
	if err != nil {
		return nil, err
	}
	for _, worktree := range worktrees {
		checkout, err := git.OpenAt(f.ctx, worktree.Path)
		if err != nil || checkout.Root == "" || checkout.CommonDir != f.repo.CommonDir {
			continue // bare, or its folder is gone
		}
		moving := slices.ContainsFunc(moves, func(move git.Move) bool {
			return move.Ref == "refs/heads/"+worktree.Branch || move.Ref == "HEAD" && checkout.GitDir == f.repo.GitDir
		})
		// A rebase detaches HEAD, so its branch does not show here.
		if underway := checkout.Underway(); underway != "" && (moving || worktree.Branch == "") {
			return nil, errs.Errorf("%s is under way in %s, so nothing was changed", underway, worktree.Path).WithHint("finish or abort it first")
		}
		if moving {
			checkouts = append(checkouts, checkout)
		}
	}
	return checkouts, nil
}
