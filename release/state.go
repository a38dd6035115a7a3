package release

import (
	"context"
	"errors"
	"sync"
	"time"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/git"
	"devtool/internal/github"
)

// checkState holds what several gates need, each part found once and on first use.
type checkState struct {
	*candidate
	options Options

	reachableTags func() ([]git.Tag, error) // the tags that the commit descends from
	previous      func() (start, error)     // the release before, whatever --since says
	carriers      func() (versionFiles, error)
	start         func() (start, error)
	history       func() (*history, error)
	status        func() (git.Status, error)
	github        func() (*github.Client, error)
	backlog       func() (backlog, error)
	pulls         func() (pulls, error)
}

// openState resolves the options' target. Its files can be read until objects is closed.
func openState(ctx context.Context, repo *git.Repo, objects *git.Objects, cfg *config.Config, options Options) (*checkState, error) {
	c, err := resolve(ctx, repo, objects, cfg, options.Target)
	if err != nil {
		return nil, err
	}
	s := &checkState{candidate: c, options: options}
	s.reachableTags = sync.OnceValues(func() ([]git.Tag, error) { return c.repo.TagsBehind(ctx, c.commit) })
	s.previous = once(ctx, c.findPrevious)
	s.carriers = sync.OnceValues(func() (versionFiles, error) {
		previous, _ := s.previous() // the gates that need a range say why there is none
		return c.findCarriers(ctx, previous)
	})
	s.start = once(ctx, s.findStart)
	s.history = once(ctx, s.readHistory)
	s.status = once(ctx, c.repo.Status)
	s.github = once(ctx, s.openGitHub)
	s.backlog = once(ctx, s.readBacklog)
	s.pulls = once(ctx, s.findPulls)
	if options.Since != "" && !c.shallow { // a slip in a flag is no gate's trouble
		if _, err := s.start(); err != nil {
			return nil, err
		}
	}
	return s, nil
}

func once[T any](ctx context.Context, find func(context.Context) (T, error)) func() (T, error) {
	return sync.OnceValues(func() (T, error) { return find(ctx) })
}

func (s *checkState) openGitHub(ctx context.Context) (*github.Client, error) {
	client, err := github.Open(ctx, s.repo, github.Options{Repository: s.options.Repository, Timeout: time.Duration(s.settings.Timeout)})
	if errors.Is(err, github.ErrNoForge) {
		return nil, errs.Errorf("%w", err).WithHint("pass --repo OWNER/NAME, or --offline to skip the gates that need it")
	}
	if err != nil {
		return nil, err
	}
	if err := client.RequireToken(); err != nil {
		return nil, errs.Errorf("%w", err).WithHint("%s; --offline skips the gates that need it", errs.Hint(err))
	}
	return client, nil
}
