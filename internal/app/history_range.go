package app

import (
	"context"
	"errors"

	"devtool/internal/ci"
	"devtool/internal/errs"
	"devtool/internal/git"
)

// HistoryCommits settles which commits a scan of history reads. It refuses a
// choice under which the scan would pass without having read what was meant.
func (a *App) HistoryCommits(ctx context.Context, asked git.Selection, job ci.Job) (git.Selection, error) {
	repo, err := a.Repo(ctx)
	if err != nil {
		return asked, err
	}
	unpublished := git.Selection{Branches: true, Unpublished: true}
	switch {
	case asked.All:
		shallow, err := repo.IsShallow(ctx)
		if shallow {
			err = errs.Errorf("this clone is shallow, so --all would miss the older commits").WithHint("%s", job.FetchHint())
		}
		return asked, err
	case len(asked.Revisions) > 0 && job.Service == "":
		return asked, nil
	case len(asked.Revisions) > 0:
		return asked, job.RequireWhole(ctx, repo, asked)
	case job.Service == "":
		return unpublished, nil
	}
	added, err := job.Added(ctx, repo)
	if errors.Is(err, ci.ErrNoRange) || job.Service == ci.Other {
		return unpublished, requireUnpublished(ctx, repo, unpublished, job)
	}
	return added.Selection(), err
}

// requireUnpublished lets the usual choice stand where it finds commits, since
// people and agents set CI on their own machines too.
func requireUnpublished(ctx context.Context, repo *git.Repo, unpublished git.Selection, job ci.Job) error {
	commits, err := repo.CommitIDs(ctx, unpublished)
	if err != nil {
		return err
	}
	if len(commits) == 0 {
		return errs.Errorf("in %s, %w, so nothing was checked", job.Service, ci.ErrNoRange).
			WithHint("name a range, as in `devtool redact history origin/main..HEAD`, or pass --all")
	}
	return job.RequireWhole(ctx, repo, unpublished)
}
