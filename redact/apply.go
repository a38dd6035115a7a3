package redact

import (
	"context"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/redact/internal/originals"
)

// Apply writes placeholders to the working files that differ from HEAD or hold
// kept values, or to those of them at or below paths. Restore undoes it.
func (r *Redactor) Apply(ctx context.Context, paths []string) (Result, error) {
	within, err := r.within(paths, false)
	if err != nil {
		return Result{}, err
	}
	bases, err := r.applicable(ctx)
	if err != nil {
		return Result{}, err
	}
	bases = slices.DeleteFunc(bases, func(base git.Entry) bool { return !within(base.Path) })
	w := r.newWorker(ctx)
	defer w.close()
	result := w.applyTo(bases)
	if ctx.Err() != nil {
		return result, nil
	}
	if err := r.updateFilter(ctx); err != nil {
		return result, err
	}
	return result, r.repo.Refresh(ctx)
}

// applicable gives the committed version of each file that Apply may rewrite.
// A file of LFS or git-crypt is not one: what is committed is not its plain text.
func (r *Redactor) applicable(ctx context.Context) ([]git.Entry, error) {
	values, err := r.keptValues()
	if err != nil {
		return nil, err
	}
	staged, err := r.repo.StagedIDs(ctx, values.Paths())
	if err != nil {
		return nil, err
	}
	bases := map[string]git.Entry{}
	for path, id := range staged {
		bases[path] = git.Entry{Path: path, Mode: git.ModeFile, ID: id}
	}
	changes, err := r.repo.Modified(ctx, "HEAD")
	if err != nil {
		return nil, err
	}
	for _, change := range changes {
		if change.New.Mode.Regular() {
			bases[change.New.Path] = change.Old
		}
	}
	others, err := r.repo.OtherFilters(ctx, slices.Collect(maps.Keys(bases)))
	maps.DeleteFunc(bases, func(path string, _ git.Entry) bool { return others[path] != "" && !values.Has(path) })
	return slices.SortedFunc(maps.Values(bases), byPath), err
}

// within returns the test of whether a file is at or below paths. With none, all are.
func (r *Redactor) within(paths []string, mayBeGone bool) (func(string) bool, error) {
	if err := r.requireWorktree(); err != nil {
		return nil, err
	}
	tops := make([]string, len(paths))
	for i, path := range paths {
		var err error
		tops[i], err = r.relative(path)
		if err != nil && mayBeGone {
			tops[i], err = r.relativeByName(path)
		}
		if err != nil {
			return nil, err
		}
	}
	return func(file string) bool {
		return len(tops) == 0 || slices.ContainsFunc(tops, func(top string) bool { return top == "." || strings.HasPrefix(file+"/", top+"/") })
	}, nil
}

// vault names the worktree by its git folder, which survives a move.
func (r *Redactor) vault() (_ originals.Vault, worktree string) {
	return originals.Vault{Dir: filepath.Join(r.repo.StateDir(), "originals")},
		filepath.ToSlash(strings.TrimPrefix(r.repo.GitDir, r.repo.CommonDir))
}
