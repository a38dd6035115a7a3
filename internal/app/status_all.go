package app

import (
	"context"
	"maps"
	"os"
	"slices"

	"golang.org/x/sync/errgroup"

	"devtool/internal/status"
	"devtool/worktree"
)

// repositoriesAtOnce is small, since each runs git in all of its worktrees at once.
const repositoriesAtOnce = 4

// StatusOfAll is Status for every repository that devtool knows. It works in any folder.
func (a *App) StatusOfAll(ctx context.Context, pulls bool) (status.Report, []string, error) {
	var gaps gapList
	workers, sessions := a.statusOfWorkers(ctx, &gaps)
	folders, err := worktree.Folders()
	gaps.note("the list of worktrees", err)
	for _, worker := range workers {
		folders = append(folders, worker.Folder)
	}
	for _, session := range sessions {
		folders = append(folders, session.Folder)
	}
	repositories := a.repositoriesOf(ctx, folders, &gaps)

	worktrees := make([][]status.Worktree, len(repositories))
	ownGaps := make([]gapList, len(repositories))
	var group errgroup.Group
	group.SetLimit(repositoriesAtOnce)
	for i, repository := range repositories {
		group.Go(func() error {
			var err error
			worktrees[i], err = repository.statusOfWorktrees(ctx, pulls, &ownGaps[i])
			ownGaps[i].note(repository.Dir, err)
			return ctx.Err()
		})
	}
	if err := group.Wait(); err != nil {
		return status.Report{}, nil, err
	}
	for i, repository := range repositories {
		for j := range worktrees[i] {
			worktrees[i][j].Current = worktrees[i][j].Current && repository == a
		}
		gaps = append(gaps, ownGaps[i]...)
	}
	return status.Join(slices.Concat(worktrees...), workers, sessions, status.AllRepositories), gaps, nil
}

// repositoriesOf opens the current repository and those that the folders are in, each once, by path.
func (a *App) repositoriesOf(ctx context.Context, folders []string, gaps *gapList) (repositories []*App) {
	byRoot := map[string]*App{}
	slices.Sort(folders)
	for _, folder := range slices.Compact(folders) {
		if _, err := os.Stat(folder); err != nil {
			continue
		}
		root, err := a.in(folder).mainWorktreeOrNone(ctx)
		gaps.note(folder, err)
		byRoot[root] = a.in(root)
	}
	root, err := a.mainWorktreeOrNone(ctx)
	gaps.note(a.Dir, err)
	byRoot[root] = a
	delete(byRoot, "")
	for _, root := range slices.Sorted(maps.Keys(byRoot)) {
		repositories = append(repositories, byRoot[root])
	}
	return repositories
}

// in is the app as it would be in another folder.
func (a *App) in(dir string) *App {
	options := a.Options
	options.Dir = dir
	return Open(options)
}
