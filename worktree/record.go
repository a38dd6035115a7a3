package worktree

import (
	"context"
	"path/filepath"
	"slices"

	"devtool/internal/git"
	"devtool/internal/store"
)

// record is what git cannot say about a worktree. It outlives the worktree for
// as long as the branch does.
type record struct {
	Path   string `json:"path"`
	Branch string `json:"branch"`
	Issue  int    `json:"issue,omitempty"`
	Pull   int    `json:"pull,omitempty"`
	Title  string `json:"title,omitempty"`

	Fork   bool `json:"fork,omitempty"`   // the code is, or may be, a stranger's
	Agreed bool `json:"agreed,omitempty"` // and the user chose to run it

	// Start is where we cut the branch from a base or a pull request. Up to it,
	// the branch is not the only home of anything.
	Start git.ID `json:"start,omitempty"`
	// Base is the ref of the branch that it was cut from, if that was one.
	Base string `json:"base,omitempty"`
	// Landed is the branch's tip once Merge has brought that into the default branch.
	Landed git.ID `json:"landed,omitempty"`
	// Inherited means that the branch came with commits that were not merged.
	Inherited bool `json:"inherited,omitempty"`

	Done map[string]string `json:"done,omitempty"` // finished steps, each with a digest of its inputs
	// Made has the ignored paths that set-up made, each with the time of its
	// last change, in nanoseconds. Anything later there is the user's.
	Made map[string]int64 `json:"made,omitempty"`
}

func (r record) awaitsAgreement() bool { return r.Fork && !r.Agreed }

// forgetSetUp is for a folder that starts empty.
func (r *record) forgetSetUp() { r.Done, r.Made = nil, nil }

type records struct {
	Worktrees []record `json:"worktrees"`
}

func recordFile(repo *git.Repo) store.File[records] {
	return store.File[records]{Path: filepath.Join(repo.StateDir(), "worktrees.json"), Version: 1}
}

// save stores r in place of any record of its folder or its branch.
func (p *Project) save(ctx context.Context, r record) error {
	// What has been done is worth noting even after Ctrl-C.
	return recordFile(p.here).Update(context.WithoutCancel(ctx), func(all *records) error {
		all.Worktrees = slices.DeleteFunc(all.Worktrees, func(old record) bool {
			sameBranch := r.Branch != "" && old.Branch == r.Branch
			return old.Path == r.Path || sameBranch
		})
		all.Worktrees = append(all.Worktrees, r)
		return nil
	})
}

func (p *Project) forget(ctx context.Context, path string) error {
	return recordFile(p.here).Update(ctx, func(all *records) error {
		all.Worktrees = slices.DeleteFunc(all.Worktrees, func(old record) bool { return old.Path == path })
		return nil
	})
}
