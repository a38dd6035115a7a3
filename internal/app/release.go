package app

import (
	"context"
	"strings"
	"sync/atomic"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/release"
)

// CheckRelease runs the release gates. It sets the options' Tools and Progress.
func (a *App) CheckRelease(ctx context.Context, options release.Options) (release.Result, error) {
	// The gates run side by side, and find both loaded.
	repo, cfg, err := a.Project(ctx)
	if err != nil {
		return release.Result{}, err
	}
	var running atomic.Pointer[string]
	running.Store(new("the release"))
	options.Progress = func(ids []string) { running.Store(new(strings.Join(ids, ", "))) }
	options.Tools = releaseTools{app: a, root: repo.Root}
	stop := a.Events.Progress(func() string { return "Checking " + *running.Load() })
	defer stop()
	return release.Check(ctx, repo, cfg, options)
}

// releaseTools lends the gates the other tools.
type releaseTools struct {
	app  *App
	root string
}

func (t releaseTools) Secrets(ctx context.Context, since, head git.ID) ([]report.Finding, error) {
	return t.app.secretsInRange(ctx, since, head)
}

func (t releaseTools) Removals(ctx context.Context, base, head git.ID) ([]report.Finding, error) {
	return t.app.removalFindings(ctx, base, head)
}

func (t releaseTools) Redact(ctx context.Context, text string) (string, error) {
	redact, err := outboundRedactor(ctx, t.root)
	if err != nil {
		return "", err
	}
	return redact(text), nil
}

// ReleaseNotes gives a release's notes, redacted since they are about to be published.
func (a *App) ReleaseNotes(ctx context.Context, target release.Target, since string) (release.Notes, error) {
	repo, cfg, err := a.Project(ctx)
	if err != nil {
		return release.Notes{}, err
	}
	notes, err := release.ReadNotes(ctx, repo, cfg, target, since)
	if err != nil {
		return notes, err
	}
	notes.Text, err = releaseTools{app: a, root: repo.Root}.Redact(ctx, notes.Text)
	return notes, err
}

// ReleaseChecklist opens the manual checklist of a release. by is who signs; by default git's user.
func (a *App) ReleaseChecklist(ctx context.Context, target release.Target, by string) (*release.Checklist, error) {
	repo, cfg, err := a.Project(ctx)
	if err != nil {
		return nil, err
	}
	return release.OpenChecklist(ctx, repo, cfg, target, by)
}

// SignOff signs the items at the indexes, and returns how many it signed, also
// beside an error. Unless works is nil, it asks that about each item, and saves
// each answer at once so that an interruption loses none.
func SignOff(ctx context.Context, list *release.Checklist, indexes []int, works func(index int) (bool, error)) (signed int, err error) {
	if len(indexes) == 0 {
		return 0, nil
	}
	if err := list.Ready(ctx); err != nil {
		return 0, err
	}
	if works == nil {
		if err := list.Sign(ctx, indexes...); err != nil {
			return 0, err
		}
		return len(indexes), nil
	}
	for _, i := range indexes {
		yes, err := works(i)
		if err != nil {
			return signed, err
		}
		if !yes {
			continue
		}
		if err := list.Sign(ctx, i); err != nil {
			return signed, err
		}
		signed++
	}
	return signed, nil
}
