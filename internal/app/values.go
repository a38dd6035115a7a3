package app

import (
	"context"
	"io"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact"
	"devtool/worktree"
)

// Redaction keeps the values, and only the worktree tool knows whose code a
// checkout holds. So what may be written where is decided here.

// ServeFilter is git's filter of redacted files, until in ends.
func (a *App) ServeFilter(ctx context.Context, in io.Reader, out io.Writer) error {
	ctx = context.WithoutCancel(ctx) // git says when to stop
	repo, err := a.Repo(ctx)
	if err != nil {
		return err
	}
	cfg, err := a.Config(ctx)
	if err != nil { // as in the middle of a merge that has a conflict in it
		cfg = &config.Config{Settings: config.Defaults(), Personal: config.Defaults()}
	}
	return redact.ServeFilter(ctx, repo, cfg, redact.FilterOptions{
		In: in, Out: out,
		Untrusted: func(ref string) (bool, error) { return worktree.HoldsUntrustedFork(ctx, repo, ref) },
		Warn:      func(f report.Finding) { a.Events.Findings([]report.Finding{f}) },
	})
}

// ValueWriter is Redactor for work that writes values to the working files. It
// refuses to do so among a stranger's code.
func (a *App) ValueWriter(ctx context.Context) (*redact.Redactor, error) {
	repo, err := a.Repo(ctx)
	if err != nil {
		return nil, err
	}
	stranger, err := worktree.HoldsUntrustedFork(ctx, repo, "")
	if err != nil {
		return nil, err
	}
	if stranger {
		return nil, errs.Refusef("this may be a fork's pull request, so it gets none of your values").
			WithHint("when you have read it, agree to it with `devtool worktree launch --yes`")
	}
	return a.Redactor(ctx)
}

// restoreValues fills the placeholders of the worktree at dir, as its checkout would have.
func restoreValues(ctx context.Context, dir string) error {
	repo, err := git.OpenAt(ctx, dir)
	if err != nil {
		return err
	}
	if filtered, err := repo.HasFilter(); err != nil || !filtered {
		return err
	}
	cfg, err := config.Load(ctx, repo)
	if err != nil {
		return err
	}
	r, err := newRedactor(ctx, repo, cfg)
	if err != nil {
		return err
	}
	_, err = r.RestoreValues(ctx, nil, false)
	return err
}
