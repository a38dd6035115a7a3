package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// KeyedFilters names the configured filters that may need a key to write a file, such as git-crypt.
func (r *Repo) KeyedFilters(ctx context.Context) ([]string, error) {
	settings, err := r.configMatching(ctx, `^filter\..*\.(smudge|process)$`)
	var names []string
	for key := range settings {
		name := key[len("filter."):strings.LastIndexByte(key, '.')]
		if name != "lfs" && name != filterName { // these find their data from any worktree
			names = append(names, name)
		}
	}
	return names, err
}

// gitsOwnFolders are in a git folder whatever a filter is called. The last is devtool's state.
const gitsOwnFolders = "branches hooks info logs modules objects refs reftable rr-cache worktrees devtool"

// ShareFilterKeys gives a new worktree the folder that each filter keeps in the git folder of
// source. git-crypt looks for its key only in the git folder of the worktree at hand.
func (r *Repo) ShareFilterKeys(source *Repo, filters []string) error {
	entries, err := os.ReadDir(source.GitDir)
	if err != nil {
		return err
	}
	for _, entry := range entries {
		name := entry.Name()
		// The filter of git-crypt's further keys is git-crypt-KEY.
		isFilters := slices.ContainsFunc(filters, func(filter string) bool { return strings.HasPrefix(filter+"-", name+"-") })
		target := filepath.Join(r.GitDir, name)
		if !isFilters || slices.Contains(strings.Fields(gitsOwnFolders), name) || exists(target) {
			continue
		}
		if err := r.shareFolder(filepath.Join(source.GitDir, name), target); err != nil {
			return err
		}
	}
	return nil
}

// shareFolder links where it can, so that locking the repository leaves no key behind.
// Keys that only another linked worktree has are copied, since that may be removed.
func (r *Repo) shareFolder(folder, target string) error {
	folder, err := filepath.EvalSymlinks(folder)
	if err != nil {
		return err
	}
	if info, err := os.Stat(folder); err != nil || !info.IsDir() {
		return err
	}
	ofLinkedWorktree := filepath.Base(filepath.Dir(filepath.Dir(folder))) == "worktrees"
	if !ofLinkedWorktree && os.Symlink(folder, target) == nil { // Windows may allow no link
		return nil
	}
	if err := os.Mkdir(target, 0o700); err != nil {
		return err
	}
	return os.CopyFS(target, os.DirFS(folder))
}
