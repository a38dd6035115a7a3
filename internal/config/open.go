package config

import (
	"context"
	"errors"

	"devtool/internal/git"
)

// Open finds dir's repository and loads the settings in force there. The
// repository is nil when dir is in none.
func Open(ctx context.Context, dir string) (*git.Repo, *Config, error) {
	repo, err := git.OpenAt(ctx, dir)
	if err != nil && !errors.Is(err, git.ErrNoRepo) {
		return nil, nil, err
	}
	cfg, err := Load(ctx, repo)
	return repo, cfg, err
}

// OpenProject is Open for work that needs a repository.
func OpenProject(ctx context.Context, dir string) (*git.Repo, *Config, error) {
	repo, err := git.OpenAt(ctx, dir)
	if err != nil {
		return nil, nil, err
	}
	cfg, err := Load(ctx, repo)
	return repo, cfg, err
}
