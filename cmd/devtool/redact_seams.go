package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"devtool/hooks"
	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/redact"
)

// What the other tools need of redaction.

// secretsInRange reports what the commits after since, which may be "", brought
// in, and the placeholders that head would ship.
func secretsInRange(ctx context.Context, c *call, since, head git.ID) ([]report.Finding, error) {
	r, err := c.repoRedactor(ctx)
	if err != nil {
		return nil, err
	}
	if err := r.RequireRules(); err != nil {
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
	r, err := redact.New(ctx, repo, cfg)
	if err != nil {
		return nil, err
	}
	return r.Mask, nil
}

// redactionFault says why commits in dir would not be redacted, with the fix, or gives "".
func redactionFault(ctx context.Context, dir string) (string, error) {
	repo, err := git.OpenAt(ctx, dir)
	if err != nil {
		return "", err
	}
	var states []hooks.State
	cfg, err := config.Load(ctx, repo)
	if err == nil {
		states, err = hooks.Status(ctx, repo, cfg.Hooks.Skip)
	}
	for _, state := range states {
		if !state.Runs {
			return fmt.Sprintf("%s: %s; %s", state.Hook, state.Detail, state.Fix), nil
		}
	}
	if err == nil {
		_, err = redact.New(ctx, repo, cfg)
	}
	if hint := errs.Hint(err); hint != "" { // a fault that the user can mend
		return fmt.Sprintf("%v; %s", err, hint), nil
	}
	return "", err
}

// restoreValues fills the placeholders of the worktree at dir.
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
	r, err := openRedactor(ctx, repo, cfg)
	if err == nil {
		_, _, err = r.Restore(ctx, nil, false) // one that is not certain is left, as in any checkout
	}
	return err
}
