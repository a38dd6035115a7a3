package redact

import (
	"context"
	"fmt"
	"slices"

	"devtool/internal/git"
	"devtool/internal/report"
	"devtool/internal/run"
)

// softenPublished lets a fork take its upstream's test keys: what a built-in
// rule finds in a commit that another remote has is a warning. Own and team patterns
// still refuse, since that other remote may be the private one.
func (r *Redactor) softenPublished(ctx context.Context, target *pushTarget, findings []report.Finding) error {
	others, err := target.otherRemotes(ctx)
	if err != nil {
		return err
	}
	published, err := target.outgoingOn(ctx, target.branchesOf(others...))
	if err != nil {
		return err
	}
	own := map[string]bool{patternsFileRule: true}
	for _, rule := range slices.Concat(r.rules[:r.own], r.team) {
		own[rule.ID] = true
	}
	for i := range findings {
		f := &findings[i]
		if f.Severity != report.Error || !published[git.ID(f.Commit)] {
			continue
		}
		if own[f.Rule] {
			f.Hint = "another remote has this commit already, so it is not rewritten; `git push --no-verify` sends it anyway"
		} else {
			f.Severity, f.Hint = report.Warning, "another remote has this commit already"
		}
	}
	return nil
}

// explainStale mends the hint for a commit that a tracking branch has although
// the remote does not. `history --fix` takes that for published and leaves it.
func explainStale(ctx context.Context, target *pushTarget, findings []report.Finding) error {
	for _, remote := range append(slices.Clone(target.remotes), "") {
		tracked, err := target.outgoingOn(ctx, target.branchesOf(remote))
		if err != nil {
			return err
		}
		for i := range findings {
			f := &findings[i]
			if f.Hint == fixHint && tracked[git.ID(f.Commit)] {
				f.Hint = staleHint(remote, git.ID(f.Commit))
			}
		}
	}
	return nil
}

func staleHint(remote string, commit git.ID) string {
	if remote == "" {
		return fmt.Sprintf("a tracking branch of a removed remote has this commit: find it with `git branch -r --contains %s`, "+
			"delete it with `git branch -r -d`, then run `devtool redact history --fix`", commit.Short())
	}
	return fmt.Sprintf("a tracking branch has this commit, but may be out of date: run `git fetch --prune %s`, "+
		"then `devtool redact history --fix`; what the fetch still finds there is not rewritten, "+
		"and `git push --no-verify` sends it anyway", run.Quote(remote))
}

// otherRemotes leaves out the push's remote, under whatever name it is configured.
func (t *pushTarget) otherRemotes(ctx context.Context) (others []string, err error) {
	for _, remote := range t.remotes {
		url, err := t.repo.FetchURL(ctx, remote)
		if err != nil {
			return nil, err
		}
		if remote != t.push.Remote && url != t.push.URL {
			others = append(others, remote)
		}
	}
	return others, nil
}

func (t *pushTarget) branchesOf(remotes ...string) (branches []git.TrackingBranch) {
	for _, branch := range t.tracking {
		if slices.Contains(remotes, branch.Remote) {
			branches = append(branches, branch)
		}
	}
	return branches
}
