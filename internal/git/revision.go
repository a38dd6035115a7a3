package git

import (
	"context"
	"crypto/sha1"
	"crypto/sha256"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/run"
)

// ID is an object's full name in hex: SHA-1 or SHA-256.
type ID string

// Missing reports whether the id is empty or all zeros, git's word for "no object".
func (id ID) Missing() bool { return strings.Trim(string(id), "0") == "" }

// shortIDLength tells objects apart in all but the very largest repositories.
const shortIDLength = 10

// Short abbreviates the id for messages.
func (id ID) Short() string { return string(id[:min(len(id), shortIDLength)]) }

func (id ID) wellFormed() bool {
	fullLength := len(id) == 2*sha1.Size || len(id) == 2*sha256.Size
	return fullLength && strings.Trim(string(id), "0123456789abcdef") == ""
}

// Lookup resolves a revision of any type. It returns "" when there is none.
func (r *Repo) Lookup(ctx context.Context, rev string) (ID, error) {
	id, err := r.line(ctx, "rev-parse", "--verify", "--quiet", "--end-of-options", rev)
	if run.Exited(err, 1) {
		return "", nil
	}
	return ID(id), err
}

// ResolveCommit resolves a revision that the user gave to a commit.
func (r *Repo) ResolveCommit(ctx context.Context, rev string) (ID, error) {
	id, err := r.Lookup(ctx, rev+"^{commit}")
	if err == nil && id == "" {
		err = errs.Errorf("%q is not a commit here", rev).WithHint("check its spelling, or fetch it first")
	}
	return id, err
}

// Branch is the checked-out branch's short name, or "" when HEAD is detached.
func (r *Repo) Branch(ctx context.Context) (string, error) {
	ref, err := r.line(ctx, "symbolic-ref", "--quiet", "HEAD")
	if run.Exited(err, 1) {
		return "", nil
	}
	return strings.TrimPrefix(ref, "refs/heads/"), err
}

// MergeBase is the best common ancestor of two commits, or "" when they share none.
func (r *Repo) MergeBase(ctx context.Context, a, b ID) (ID, error) {
	id, err := r.line(ctx, "merge-base", string(a), string(b))
	if run.Exited(err, 1) {
		return "", nil
	}
	return ID(id), err
}

// IsAncestor reports whether descendant is ancestor or comes after it.
func (r *Repo) IsAncestor(ctx context.Context, ancestor, descendant ID) (bool, error) {
	return r.succeeds(ctx, "merge-base", "--is-ancestor", string(ancestor), string(descendant))
}

// IsShallow reports whether the clone's history is cut off.
func (r *Repo) IsShallow(ctx context.Context) (bool, error) {
	answer, err := r.line(ctx, "rev-parse", "--is-shallow-repository")
	return answer == "true", err
}

// Config is the value of a git configuration key, or "" when it is not set.
func (r *Repo) Config(ctx context.Context, key string) (string, error) {
	return r.line(ctx, "config", "--default=", "--get", key)
}
