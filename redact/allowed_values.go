package redact

import (
	"context"
	"path/filepath"
	"slices"

	"devtool/internal/git"
	"devtool/internal/store"
	"devtool/redact/internal/kept"
)

// allowedValues is what a person has said is no secret: by path, the digests of
// the values. Unlike the team's baseline, it has a say over their own patterns.
type allowedValues map[string][]string

type allowedState struct {
	Values []allowedValue `json:"values"`
}

type allowedValue struct {
	Path   kept.Text `json:"path"`
	Digest string    `json:"digest"`
}

func allowedFile(repo *git.Repo) store.File[allowedState] {
	return store.File[allowedState]{Path: filepath.Join(repo.StateDir(), "allowed.json"), Version: 1}
}

func loadAllowed(repo *git.Repo) (allowedValues, error) {
	state, err := allowedFile(repo).Load()
	allowed := allowedValues{}
	for _, value := range state.Values {
		allowed[string(value.Path)] = append(allowed[string(value.Path)], value.Digest)
	}
	return allowed, err
}

func saveAllowed(ctx context.Context, repo *git.Repo, path string, matches inventory) error {
	return allowedFile(repo).Update(ctx, func(state *allowedState) error {
		for _, o := range matches.listed {
			value := allowedValue{kept.Text(path), o.digest()}
			if !slices.Contains(state.Values, value) {
				state.Values = append(state.Values, value)
			}
		}
		return nil
	})
}
