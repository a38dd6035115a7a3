package git

import (
	"context"
	"path/filepath"
)

// CheckedOutSubmodules opens the submodules that are checked out in this
// worktree, each followed by its own.
func (r *Repo) CheckedOutSubmodules(ctx context.Context) ([]*Repo, error) {
	if r.Root == "" || !exists(filepath.Join(r.Root, ".gitmodules")) {
		return nil, nil
	}
	entries, err := r.Index(ctx)
	if err != nil {
		return nil, err
	}
	var all []*Repo
	for _, entry := range entries {
		root := filepath.Join(r.Root, entry.Path)
		if entry.Mode != ModeSubmodule || !exists(filepath.Join(root, ".git")) {
			continue
		}
		submodule, err := OpenAt(ctx, root)
		if err != nil {
			return nil, err
		}
		if submodule.Root == r.Root { // git found no repository there, and went up to ours
			continue
		}
		nested, err := submodule.CheckedOutSubmodules(ctx)
		if err != nil {
			return nil, err
		}
		all = append(all, submodule)
		all = append(all, nested...)
	}
	return all, nil
}
