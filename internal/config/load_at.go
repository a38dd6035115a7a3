package config

import (
	"context"
	"slices"

	"devtool/internal/git"
)

// LoadAt is Load with the team's files as a commit has them. A person's own
// layers still apply. Nothing that the checked-out branch has committed does.
func LoadAt(ctx context.Context, repo *git.Repo, commit git.ID) (*Config, error) {
	files := repo.Files(ctx, commit)
	c, err := load(repo, func() ([]*layer, error) {
		team, err := committedLayers(files)
		if err != nil {
			return nil, err
		}
		own, err := untrackedLayers(ctx, repo)
		return append(team, own...), err
	})
	if err != nil {
		return nil, err
	}
	c.Committed = files
	return c, nil
}

func committedLayers(files *git.Files) (layers []*layer, err error) {
	for _, name := range []string{TeamFile, LocalFile} {
		text, err := files.Text(name)
		l, err := layerOf(text, name, err)
		if err != nil {
			return nil, err
		}
		if l != nil {
			l.team = true
			layers = append(layers, l)
		}
	}
	return layers, nil
}

func untrackedLayers(ctx context.Context, repo *git.Repo) (layers []*layer, err error) {
	main, err := repo.MainRoot(ctx)
	if err != nil {
		return nil, err
	}
	for _, root := range slices.Compact([]string{main, repo.Root}) {
		if root == "" {
			continue
		}
		local, err := localLayer(ctx, repo, root)
		if err != nil {
			return nil, err
		}
		if local != nil && !local.team {
			layers = append(layers, local)
		}
	}
	return layers, nil
}
