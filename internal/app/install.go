package app

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"devtool/hooks"
	"devtool/internal/config"
	"devtool/internal/git"
	"devtool/internal/run"
	"devtool/internal/store"
	"devtool/redact"
)

// ownPath is how a hook should name this binary. The name on PATH is preferred,
// as a package manager keeps that link in place when it upgrades.
func ownPath() (string, error) {
	self, err := os.Executable()
	if err != nil {
		return "", err
	}
	if onPath, err := run.LookPath("devtool"); err == nil && filepath.IsAbs(onPath) && store.SameFile(self, onPath) {
		return onPath, nil
	}
	return self, nil
}

// Init installs the hooks and writes the starter files. It reports nothing on
// the way, since a closed pipe would end the program halfway.
func (a *App) Init(ctx context.Context) (hooks.Changes, error) {
	repo, err := a.Repo(ctx)
	if err != nil {
		return hooks.Changes{}, err
	}
	if err := repo.RequireWorktree(); err != nil {
		return hooks.Changes{}, err
	}
	changes, err := a.InstallHooks(ctx)
	if err != nil {
		return changes, err
	}
	written, err := redact.Setup(ctx, repo)
	changes.Files = append(changes.Files, written...)
	return changes, err
}

// CheckInit finds now what would otherwise stop, or slip past, the next commit.
func (a *App) CheckInit(ctx context.Context) error {
	if _, err := a.Redactor(ctx); err != nil {
		return err
	}
	faults, _, err := submoduleFaults(ctx, a.repo)
	if err != nil {
		a.Events.Warnf("cannot check the submodules: %v", err)
	}
	for _, fault := range faults {
		a.Events.Warnf("%s", fault.result.Detail)
		if fault.result.Fix != "" {
			a.Events.Hintf("%s", fault.result.Fix)
		}
	}
	return nil
}

// InstallHooks makes this repository's hooks, and its filter, run this binary.
func (a *App) InstallHooks(ctx context.Context) (hooks.Changes, error) {
	repo, err := a.Repo(ctx)
	if err != nil {
		return hooks.Changes{}, err
	}
	return installHooksIn(ctx, repo)
}

func installHooksIn(ctx context.Context, repo *git.Repo) (hooks.Changes, error) {
	binary, err := ownPath()
	if err != nil {
		return hooks.Changes{}, err
	}
	changes, err := hooks.Install(ctx, repo, binary)
	if err != nil {
		return changes, err
	}
	cfg, err := config.Load(ctx, repo)
	if err != nil {
		changes.Notes = append(changes.Notes, "the configuration does not load, so the filter was left as it is")
		return changes, nil //nolint:nilerr // the hooks are in place, and will report it
	}
	_, err = redact.SetFilter(ctx, repo, cfg, binary)
	return changes, err
}

// InstallGlobalHooks makes the hooks of all the user's repositories run this binary.
func InstallGlobalHooks(ctx context.Context) (hooks.Changes, error) {
	binary, err := ownPath()
	if err != nil {
		return hooks.Changes{}, err
	}
	return hooks.InstallGlobal(ctx, binary)
}

// UninstallHooks takes the hooks and the filter out of this repository.
func (a *App) UninstallHooks(ctx context.Context) (hooks.Changes, error) {
	repo, err := a.Repo(ctx)
	if err != nil {
		return hooks.Changes{}, err
	}
	changes, err := hooks.Uninstall(ctx, repo)
	if err != nil {
		return changes, err
	}
	err = removeFilter(ctx, repo, &changes)
	return changes, err
}

// UninstallGlobalHooks also takes the filter out of each clone that has no hooks of its own.
func UninstallGlobalHooks(ctx context.Context) (hooks.Changes, error) {
	changes, err := hooks.UninstallGlobal(ctx)
	if err != nil {
		return changes, err
	}
	folders, err := git.FilteredClones()
	for _, folder := range folders {
		repo, openErr := git.OpenMain(ctx, folder)
		if openErr != nil {
			continue // it has been moved or deleted
		}
		states, _ := hooks.Status(ctx, repo, nil) // it fails where every hook is switched off
		if !anyRuns(states) {
			err = errors.Join(err, removeFilter(ctx, repo, &changes))
		}
	}
	changes.Notes = slices.Compact(changes.Notes)
	return changes, err
}

func anyRuns(states []hooks.State) bool {
	return slices.ContainsFunc(states, func(state hooks.State) bool { return state.Runs })
}

func removeFilter(ctx context.Context, repo *git.Repo, changes *hooks.Changes) error {
	if set, err := repo.HasFilter(); err != nil || !set {
		return err
	}
	changes.Files = append(changes.Files, repo.AttributesFile())
	changes.Notes = append(changes.Notes, "redacted files keep their real values, so they show as modified; take care not to commit them")
	return redact.RemoveFilter(ctx, repo)
}
