package redact

import (
	"context"
	"maps"
	"slices"

	"devtool/internal/config"
	"devtool/internal/git"
	"devtool/internal/report"
)

// filterRule names the warnings about a file that git will not keep calm.
const filterRule = "filter"

// wantsFilter lets either the person or the team switch the filter off. Where
// we cannot see what git is smudging for, it would let values into an archive.
func wantsFilter(cfg *config.Config) bool {
	return cfg.Redact.Filter && cfg.Personal.Redact.Filter && cfg.Redact.WorkingCopy != "redact" && git.CanSeeCalls()
}

// SetFilter has git run binary as the filter of each file with kept values, as
// far as the configuration wants. It warns of the files that cannot have it.
func SetFilter(ctx context.Context, repo *git.Repo, cfg *config.Config, binary string) (warnings []report.Finding, err error) {
	if !wantsFilter(cfg) {
		return nil, RemoveFilter(ctx, repo)
	}
	values, err := valueStore(repo).Load()
	if err != nil {
		return nil, err
	}
	if values.Paths() == nil {
		return nil, RemoveFilter(ctx, repo)
	}
	var paths []string
	for _, path := range values.Paths() {
		file, err := values.File(path)
		if err != nil {
			return nil, err
		}
		if file.HasPlaces() {
			paths = append(paths, path)
		} else if path != messagePath {
			hint := "`devtool redact restore --aside " + path + "` lists its values"
			warnings = append(warnings, unfiltered(path, "it is too large for the filter", hint))
		}
	}
	others, err := repo.SetFilter(ctx, binary, paths)
	for _, path := range slices.Sorted(maps.Keys(others)) {
		const hint = "after a checkout, `devtool redact restore` puts its values back"
		warnings = append(warnings, unfiltered(path, "it has the filter "+others[path]+" already", hint))
	}
	return warnings, err
}

func unfiltered(path, reason, hint string) report.Finding {
	return report.Finding{Rule: filterRule, Severity: report.Warning, File: path, Message: "will show as modified: " + reason, Hint: hint}
}

// RemoveFilter takes the filter away. The values stay in the working files and in the store.
func RemoveFilter(ctx context.Context, repo *git.Repo) error {
	if set, err := repo.HasFilter(); err != nil || !set {
		return err
	}
	if _, err := repo.SetFilter(ctx, "", nil); err != nil {
		return err
	}
	// Git would go on taking the files for unchanged, and overwrite them unasked.
	values, err := valueStore(repo).Load()
	if err != nil {
		return err
	}
	trees, err := worktreesOf(ctx, repo)
	for _, tree := range trees {
		if tree.GitDir == repo.GitDir {
			tree = repo // in a hook, its index may be another file
		}
		if err := tree.ForgetSizes(ctx, values.Paths()); err != nil {
			return err
		}
	}
	return err
}

// setFilter returns the warnings about these paths only.
func (r *Redactor) setFilter(ctx context.Context, paths []string) ([]report.Finding, error) {
	if r.Binary == "" {
		return nil, nil
	}
	warnings, err := SetFilter(ctx, r.repo, r.config, r.Binary)
	return slices.DeleteFunc(warnings, func(f report.Finding) bool { return !slices.Contains(paths, f.File) }), err
}

// updateFilter is setFilter for a command that must not undo `hooks uninstall`.
func (r *Redactor) updateFilter(ctx context.Context) error {
	set, err := r.repo.HasFilter()
	if err == nil && set {
		_, err = r.setFilter(ctx, nil)
	}
	return err
}
