package git

import (
	"context"
	"strings"
)

// IsCutOff reports whether a shallow clone lacks some of the selected commits.
func (r *Repo) IsCutOff(ctx context.Context, s Selection) (bool, error) {
	shallow, err := r.IsShallow(ctx)
	if err != nil || !shallow {
		return false, err
	}
	edges, err := r.revList(ctx, s, "--max-parents=0")
	return len(edges) > 0, err
}

// TagBefore is the nearest tag among a commit's ancestors, or "".
func (r *Repo) TagBefore(ctx context.Context, id ID) (string, error) {
	parents, err := r.Parents(ctx, string(id))
	if err != nil || len(parents) == 0 {
		return "", err
	}
	// With --always, git answers with the commit's own id where it would fail.
	name, err := r.line(ctx, "describe", "--tags", "--abbrev=0", "--always", string(parents[0]))
	if name == string(parents[0]) {
		return "", err
	}
	return name, err
}

// FilePatch is one file's unified diff between two commits, as GitHub would show it.
func (r *Repo) FilePatch(ctx context.Context, from, to ID, path string) (string, error) {
	out, err := r.output(ctx, "--literal-pathspecs", "diff-tree", "-p", "--no-renames", string(from), string(to), "--", path)
	return string(out), err
}

// BranchNamedBy is "main" for main and for origin/main, and "" for a revision that is no branch.
func (r *Repo) BranchNamedBy(ctx context.Context, rev string) (string, error) {
	ref, err := r.line(ctx, "rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", rev)
	if tracking, ok := strings.CutPrefix(ref, "refs/remotes/"); ok {
		_, branch, _ := strings.Cut(tracking, "/")
		return branch, err
	}
	if branch, ok := strings.CutPrefix(ref, "refs/heads/"); ok {
		return branch, err
	}
	return "", err
}
