package git

import (
	"context"
	"slices"
	"strings"
)

// RemoteURLs gives a remote's address as git would use it, and then as it is
// written, where url.*.insteadOf makes the two differ.
func (r *Repo) RemoteURLs(ctx context.Context, remote string) ([]string, error) {
	used, err := r.FetchURL(ctx, remote)
	if err != nil {
		return nil, err
	}
	written, err := r.Config(ctx, "remote."+remote+".url")
	return slices.Compact([]string{used, written}), err
}

// FetchURL is the address that git would fetch a remote from.
func (r *Repo) FetchURL(ctx context.Context, remote string) (string, error) {
	return r.line(ctx, "ls-remote", "--get-url", "--", remote)
}

// PushURLs are the addresses that a push to a remote goes to.
func (r *Repo) PushURLs(ctx context.Context, remote string) ([]string, error) {
	out, err := r.output(ctx, "remote", "get-url", "--push", "--all", "--", remote)
	return records(out, "\n"), err
}

// TrackingBranch is what a remote's branch was when it was last fetched or pushed.
type TrackingBranch struct {
	Remote string // "" when no configured remote owns the ref
	Branch string
	Tip    ID
}

// TrackingBranches lists the refs under refs/remotes. remotes are the configured ones.
func (r *Repo) TrackingBranches(ctx context.Context, remotes []string) ([]TrackingBranch, error) {
	tips, err := r.BranchTips(ctx, "refs/remotes/")
	var all []TrackingBranch
	for ref, tip := range tips {
		tracking := TrackingBranch{Tip: tip}
		for _, remote := range remotes {
			// A remote's name may hold a slash, so the longest match is the owner.
			branch, ok := strings.CutPrefix(ref, TrackingRef(remote, ""))
			if ok && len(remote) > len(tracking.Remote) {
				tracking.Remote, tracking.Branch = remote, branch
			}
		}
		all = append(all, tracking)
	}
	return all, err
}
