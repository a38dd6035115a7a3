package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/run"
	"devtool/internal/store"
)

// HooksDir is the folder that git takes this worktree's hooks from.
func (r *Repo) HooksDir(ctx context.Context) (string, error) {
	dir, err := r.line(ctx, "rev-parse", "--path-format=absolute", "--git-path", "hooks")
	return filepath.Clean(dir), err
}

// ConfigPaths lists every value of a key that names a path, the winning one last.
func (r *Repo) ConfigPaths(ctx context.Context, key string) ([]string, error) {
	out, err := r.output(ctx, "config", "-z", "--type=path", "--get-all", key)
	if run.Exited(err, 1) {
		return nil, nil
	}
	return records(out, "\x00"), err
}

// notSetStatus is how `git config --unset` exits for a key that is not there.
const notSetStatus = 5

// SetLocalConfig sets a key for the whole repository. An empty value removes it.
func (r *Repo) SetLocalConfig(ctx context.Context, key, value string) error {
	if value != "" {
		return r.command("config", "--local", key, value).Run(ctx)
	}
	err := r.command("config", "--local", "--unset", key).Run(ctx)
	if run.Exited(err, notSetStatus) {
		return nil
	}
	return err
}

// Exclude makes git ignore paths in this clone, whatever branch is checked out.
func (r *Repo) Exclude(paths ...string) error {
	file := filepath.Join(r.CommonDir, "info", "exclude")
	present := strings.Fields(r.Common().stateFile("info/exclude"))
	lines := ""
	for _, path := range paths {
		if !slices.Contains(present, "/"+path) {
			lines += "/" + path + "\n"
		}
	}
	if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil || lines == "" {
		return err
	}
	return store.Append(file, lines)
}
