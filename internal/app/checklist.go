package app

import (
	"context"
	"path/filepath"

	"devtool/checklists"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/words"
)

// CheckRemoval runs the removal checklist on a change in the folder's repository.
func (a *App) CheckRemoval(ctx context.Context, change checklists.Change) (*checklists.RemovalReport, error) {
	repo, cfg, err := a.Project(ctx)
	if err != nil {
		return nil, err
	}
	options := checklists.RemovalOptions{Staged: change.Staged, Names: change.Names, Config: cfg.Checklist}
	options.Base, options.Head, err = checklists.ResolveRange(ctx, repo, change.Base, change.Head)
	if err != nil {
		return nil, err
	}
	checked, err := checklists.Removal(ctx, repo, options)
	if err != nil {
		return nil, err
	}
	for _, name := range checked.Unreadable {
		a.Events.Warnf("cannot read %s, so it was not checked", words.Safe(name))
	}
	return checked, nil
}

// CheckGuides runs the guide checklist on dir, by default checklist.guides_dir.
// It also works outside a repository.
func (a *App) CheckGuides(ctx context.Context, dir string) (*checklists.GuideReport, error) {
	cfg, err := a.Config(ctx)
	if err != nil {
		return nil, err
	}
	here, err := filepath.EvalSymlinks(a.Dir) // as the repository's root is
	if err != nil {
		return nil, err
	}
	options := checklists.GuideOptions{Root: here, Config: cfg.Checklist}
	if repo, _ := a.OptionalRepo(ctx); repo != nil && repo.Root != "" { // Config has reported any error
		options.Root = repo.Root
	}
	if filepath.IsAbs(dir) {
		options.Dir = filepath.Clean(dir)
	} else if dir != "" {
		options.Dir = filepath.Join(here, dir)
	}
	return checklists.Guides(options)
}

// removalFindings is the removal checklist as a guard, for the pre-push hook and
// the release gate. A file that it could not search is an error, which comes
// together with what it found in the others.
func (a *App) removalFindings(ctx context.Context, base, head git.ID) ([]report.Finding, error) {
	repo, cfg, err := a.Project(ctx)
	if err != nil {
		return nil, err
	}
	checked, err := checklists.Removal(ctx, repo, checklists.RemovalOptions{Base: base, Head: head, Config: cfg.Checklist})
	if err != nil {
		return nil, err
	}
	if n := len(checked.Unreadable); n > 0 {
		err = errs.Errorf("cannot search %s, such as %s", words.Count(n, "file"), checked.Unreadable[0]).
			WithHint("fetch the missing objects, or use a full clone")
	}
	return checked.Findings(), err
}
