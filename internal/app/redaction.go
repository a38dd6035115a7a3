package app

import (
	"context"
	"errors"
	"fmt"
	"os"
	"runtime/debug"

	"devtool/hooks"
	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact"
)

// Redactor loads the rules in force here, in a repository or not.
func (a *App) Redactor(ctx context.Context) (*redact.Redactor, error) {
	repo, err := a.OptionalRepo(ctx)
	if err != nil {
		return nil, err
	}
	cfg, err := a.Config(ctx)
	if err != nil {
		return nil, err
	}
	return newRedactor(ctx, repo, cfg)
}

// newRedactor makes a Redactor that sets this binary as git's filter.
func newRedactor(ctx context.Context, repo *git.Repo, cfg *config.Config) (*redact.Redactor, error) {
	r, err := redact.New(ctx, repo, cfg)
	if err != nil {
		return nil, err
	}
	r.Binary, err = ownPath()
	return r, err
}

// Checker is Redactor for work whose passing would mean nothing without rules.
func (a *App) Checker(ctx context.Context) (*redact.Redactor, error) {
	r, err := a.Redactor(ctx)
	if err != nil {
		return nil, err
	}
	return r, r.RequireRules()
}

// RepoChecker is Checker for work that needs a repository.
func (a *App) RepoChecker(ctx context.Context) (*redact.Redactor, error) {
	if _, err := a.Repo(ctx); err != nil {
		return nil, err
	}
	return a.Checker(ctx)
}

// Scanning says what r did not understand, and shows its progress until stop.
func (a *App) Scanning(r *redact.Redactor) (stop func()) {
	a.WarnOfNotes(r)
	debug.SetGCPercent(200) // a scan makes much garbage and keeps little
	return a.scanProgress(r)
}

// WarnOfNotes says what r did not understand in the repository's gitleaks files.
func (a *App) WarnOfNotes(r *redact.Redactor) {
	for _, note := range r.Notes() {
		a.Events.Warnf("%s", note)
	}
}

func (a *App) scanProgress(r *redact.Redactor) (stop func()) {
	return a.Events.Progress(func() string { return fmt.Sprintf("Scanning: %d files", r.Progress()) })
}

// secretsInRange reports what the commits after since, which may be "", brought
// in, and the placeholders that head would ship.
func (a *App) secretsInRange(ctx context.Context, since, head git.ID) ([]report.Finding, error) {
	r, err := a.RepoChecker(ctx)
	if err != nil {
		return nil, err
	}
	commits := git.Selection{Revisions: []string{string(head)}}
	if since != "" {
		commits.Revisions = append(commits.Revisions, "^"+string(since))
	}
	result, err := r.History(ctx, commits)
	if err := errors.Join(append(result.Failures, err)...); err != nil {
		return result.Findings, err
	}
	placeholders, err := r.Placeholders(ctx, head)
	return append(result.Findings, placeholders...), err
}

// outboundRedactor masks text with the rules of dir's repository, if it has one.
func outboundRedactor(ctx context.Context, dir string) (func(string) string, error) {
	r, err := redactorAt(ctx, dir)
	if err != nil {
		return nil, err
	}
	return r.Mask, nil
}

// redactorAt loads the rules in force in dir, which need not exist.
func redactorAt(ctx context.Context, dir string) (*redact.Redactor, error) {
	var repo *git.Repo
	if _, err := os.Stat(dir); err == nil {
		if repo, err = git.OpenAt(ctx, dir); err != nil && !errors.Is(err, git.ErrNoRepo) {
			return nil, err
		}
	}
	cfg, err := config.Load(ctx, repo)
	if err != nil {
		return nil, err
	}
	return redact.New(ctx, repo, cfg)
}

// redactionFault says why commits in dir would not be redacted, with the fix, or gives "".
func redactionFault(ctx context.Context, dir string) (string, error) {
	repo, err := git.OpenAt(ctx, dir)
	if err != nil {
		return "", err
	}
	cfg, idle, err := firstIdleHook(ctx, repo)
	if idle != nil {
		return fmt.Sprintf("%s: %s; %s", idle.Hook, idle.Detail, idle.Fix), nil
	}
	if err == nil {
		_, err = redact.New(ctx, repo, cfg)
	}
	if hint := errs.Hint(err); hint != "" { // a fault that the user can mend
		return fmt.Sprintf("%v; %s", err, hint), nil
	}
	return "", err
}

// firstIdleHook loads a checkout's settings, and finds a hook that would not run there, if any.
func firstIdleHook(ctx context.Context, repo *git.Repo) (*config.Config, *hooks.State, error) {
	cfg, err := config.Load(ctx, repo)
	if err != nil {
		return nil, nil, err
	}
	states, err := hooks.Status(ctx, repo, cfg.Hooks.Skip)
	for _, state := range states {
		if !state.Runs {
			return cfg, &state, err
		}
	}
	return cfg, nil, err
}
