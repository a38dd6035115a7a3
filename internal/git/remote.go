package git

import (
	"context"
	"slices"
)

// RemoteURLs gives a remote's address as git would use it, and then as it is
// written, where url.*.insteadOf makes the two differ.
func (r *Repo) RemoteURLs(ctx context.Context, remote string) ([]string, error) {
	used, err := r.line(ctx, "ls-remote", "--get-url", "--", remote)
	if err != nil {
		return nil, err
	}
	written, err := r.Config(ctx, "remote."+remote+".url")
	return slices.Compact([]string{used, written}), err
}
