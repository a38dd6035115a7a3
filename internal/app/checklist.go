package app

import (
	"context"
	"path/filepath"
	"sync"

	"devtool/checklists"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/words"
	"devtool/redact"
)

// CheckRemoval runs the removal checklist on a change in the folder's repository.
func (a *App) CheckRemoval(ctx context.Context, change checklists.Change) (*checklists.RemovalReport, error) {
	repo, cfg, err := a.Project(ctx)
	if err != nil {
		return nil, err
	}
	options := checklists.RemovalOptions{Staged: change.Staged, Names: change.Names, Config: cfg.Checklist, Mask: a.lazyMask(ctx)}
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

// lazyMask loads the redaction rules only when there is a line to quote. If they do not load, no line is shown.
func (a *App) lazyMask(ctx context.Context) func(string) string {
	load := sync.OnceValue(func() *redact.Redactor {
		redactor, err := a.Redactor(ctx)
		if err != nil {
			a.Events.Warnf("lines are not quoted, as they cannot be checked for secrets: %v", err)
			return nil
		}
		return redactor
	})
	return func(text string) string {
		if load() == nil {
			return ""
		}
		return load().Mask(text)
	}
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
	return checklists.GuidesContext(ctx, options)
}

// removalFindings is the removal checklist as a guard, for the pre-push hook and
// the release gate. A file that it could not search is an error, which comes
// together with what it found in the others.
func (a *App) removalFindings(ctx context.Context, base, head git.ID) ([]report.Finding, error) {
	repo, cfg, err := a.Project(ctx)
	if err != nil {
		return nil, err
	}
	checked, err := checklists.Removal(ctx, repo, checklists.RemovalOptions{Base: base, Head: head, Config: cfg.Checklist, Mask: a.lazyMask(ctx)})
	if err != nil {
		return nil, err
	}
	if n := len(checked.Unreadable); n > 0 {
		err = errs.Errorf("cannot search %s, such as %s", words.Count(n, "file"), checked.Unreadable[0]).
			WithHint("fetch the missing objects, or use a full clone")
	}
	return checked.Findings(), err
}
