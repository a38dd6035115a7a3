package app

import (
	"context"

	"devtool/checklists"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/words"
)

// RemovalFindings is the removal checklist as a guard, for the pre-push hook and
// the release gate. A file that it could not search is an error, which comes
// together with what it found in the others.
func (a *App) RemovalFindings(ctx context.Context, base, head git.ID) ([]report.Finding, error) {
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
