package worktree

import (
	"context"
	"path"
	"slices"

	"devtool/internal/git"
	"devtool/worktree/internal/copytree"
	"devtool/worktree/internal/setup"
)

// supplyFilterKeys gives a worktree that has no files yet what its filters need to write
// them: their folders in the git folder, and the included files, as a key may be one of those.
func (p *Project) supplyFilterKeys(ctx context.Context, w *Workspace, tree *git.Repo) error {
	filters, err := tree.KeyedFilters(ctx)
	if err != nil || len(filters) == 0 {
		return err
	}
	for _, source := range []*git.Repo{p.main, p.here} {
		if err := tree.ShareFilterKeys(source, filters); err != nil {
			return err
		}
	}
	source := p.originalCheckout()
	if source == nil || source.Root == w.Path || w.record.awaitsAgreement() {
		return nil
	}
	patterns, err := setup.IncludePatterns(source.Root)
	patterns = append(patterns, p.cfg.Worktree.Include...)
	if err != nil || git.NewPathSet(patterns).Empty() {
		return err
	}
	names, err := setup.Included(ctx, source, patterns)
	if err != nil {
		return err
	}
	entries, err := tree.Tree(ctx, w.head)
	if err != nil {
		return err
	}
	tracked := map[string]bool{}
	for _, entry := range entries {
		tracked[entry.Path] = true
	}
	names = slices.DeleteFunc(names, func(name string) bool { return tracked[name] || hasTrackedParent(name, tracked) })
	w.copiedEarly, err = setup.CopyIncluded(ctx, &copytree.Copier{From: source.Root, To: w.Path}, names)
	return err
}

// hasTrackedParent reports whether the branch has a file, a link or a submodule where name needs a folder.
func hasTrackedParent(name string, tracked map[string]bool) bool {
	for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
		if tracked[dir] {
			return true
		}
	}
	return false
}
