package git

import (
	"context"
	"path/filepath"
	"slices"

	"devtool/internal/store"
)

// filteredClones lists the git folders that have our filter, so that taking out
// the global hooks can take it out too.
type filteredClones struct {
	Folders []string `json:"folders"`
}

func filteredClonesFile() (store.File[filteredClones], error) {
	dir, err := store.UserDir()
	return store.File[filteredClones]{Path: filepath.Join(dir, "filtered-clones.json"), Version: 1}, err
}

// FilteredClones gives the git folder of each clone of the user's that had our filter when last seen.
func FilteredClones() ([]string, error) {
	file, err := filteredClonesFile()
	if err != nil {
		return nil, err
	}
	state, err := file.Load()
	return state.Folders, err
}

// noteFilteredClone never fails a commit: a filter that is left behind does no harm.
func (r *Repo) noteFilteredClone(ctx context.Context, filtered bool) {
	file, err := filteredClonesFile()
	if err != nil {
		return
	}
	_ = file.Update(ctx, func(state *filteredClones) error {
		state.Folders = slices.DeleteFunc(state.Folders, func(dir string) bool { return dir == r.CommonDir || !exists(dir) })
		if filtered {
			state.Folders = append(state.Folders, r.CommonDir)
		}
		return nil
	})
}
