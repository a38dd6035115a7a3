package hooks

import (
	"cmp"
	"context"

	"devtool/internal/config"
	"devtool/internal/git"
)

// Repository is the hooks of one worktree.
type Repository struct {
	repo    *git.Repo
	skipped []string
}

// Open finds the worktree that dir is in.
func Open(ctx context.Context, dir string) (*Repository, error) {
	repo, cfg, err := config.OpenProject(ctx, cmp.Or(dir, "."))
	if err != nil {
		return nil, err
	}
	return &Repository{repo, cfg.Hooks.Skip}, nil
}

// Install makes each hook run binary, the path of a devtool program.
func (r *Repository) Install(ctx context.Context, binary string) (Changes, error) {
	return Install(ctx, r.repo, binary)
}

// Uninstall takes the hooks out, and gives back the earlier ones.
func (r *Repository) Uninstall(ctx context.Context) (Changes, error) { return Uninstall(ctx, r.repo) }

// Status says whether each hook would really run.
func (r *Repository) Status(ctx context.Context) ([]State, error) {
	return Status(ctx, r.repo, r.skipped)
}
