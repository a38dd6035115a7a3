package git

import (
	"context"
	"path/filepath"
	"strings"
)

// Superproject opens the checkout that this is a submodule of, or gives nil.
func (r *Repo) Superproject(ctx context.Context) (*Repo, error) {
	// Git keeps submodules under that name, so other repositories are spared a process.
	if r.Root == "" || !strings.Contains(filepath.ToSlash(r.CommonDir), "/modules/") {
		return nil, nil
	}
	root, err := r.line(ctx, "rev-parse", "--show-superproject-working-tree")
	if err != nil || root == "" {
		return nil, err
	}
	return OpenAt(ctx, root)
}
