package config

import (
	"context"
	"errors"

	"devtool/internal/git"
)

// LoadIn is Load for work that starts in dir, which is in repo unless that is nil.
func LoadIn(ctx context.Context, dir string, repo *git.Repo) (*Config, error) {
	cfg, err := Load(ctx, repo)
	if err != nil {
		return nil, err
	}
	cfg.Dir = dir
	return cfg, nil
}

// Open finds dir's repository and loads the settings in force there. The
// repository is nil when dir is in none.
func Open(ctx context.Context, dir string) (*git.Repo, *Config, error) {
	repo, err := git.OpenAt(ctx, dir)
	if err != nil && !errors.Is(err, git.ErrNoRepo) {
		return nil, nil, err
	}
	cfg, err := LoadIn(ctx, dir, repo)
	return repo, cfg, err
}

// OpenProject is Open for work that needs a repository.
func OpenProject(ctx context.Context, dir string) (*git.Repo, *Config, error) {
	repo, err := git.OpenAt(ctx, dir)
	if err != nil {
		return nil, nil, err
	}
	cfg, err := LoadIn(ctx, dir, repo)
	return repo, cfg, err
}
