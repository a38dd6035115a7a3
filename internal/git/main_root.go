package git

import (
	"context"
	"path/filepath"

	"devtool/internal/store"
)

// Git keeps no record of the main worktree of a clone that was made with
// --separate-git-dir, or is used with --git-dir and --work-tree. So devtool
// notes it while it runs there.

// mainRootRecord is that note.
type mainRootRecord struct {
	Path string `json:"path"`
	// HasGitFile is false for a worktree that only --work-tree ties to the clone.
	HasGitFile bool `json:"has_git_file"`
}

func (r *Repo) mainRootFile() store.File[mainRootRecord] {
	return store.File[mainRootRecord]{Path: filepath.Join(r.StateDir(), "main-worktree.json"), Version: 1}
}

// MainRoot is the main worktree's top folder. A bare repository stands in for
// its own, as in `git worktree list`, and so does a separate git folder whose
// worktree is not known.
func (r *Repo) MainRoot(ctx context.Context) (string, error) {
	if r.inMainWorktree() {
		return r.Root, nil
	}
	remembered, err := r.rememberedRoot()
	if err != nil || remembered.Path != "" {
		return remembered.Path, err
	}
	if filepath.Base(r.CommonDir) == ".git" {
		return filepath.Dir(r.CommonDir), nil
	}
	configured, err := r.configuredRoot(ctx)
	if err != nil || configured != "" {
		return configured, err
	}
	return r.CommonDir, nil
}

// IsOwnWorktree reports whether Root really is a worktree of this clone. It is
// false for an export, such as `git --work-tree=/tmp/out checkout -- .`.
func (r *Repo) IsOwnWorktree(ctx context.Context) (bool, error) {
	if r.Root == "" {
		return false, nil
	}
	if r.leadsTo(r.Root, r.GitDir) {
		return true, nil
	}
	if !r.inMainWorktree() {
		return false, nil
	}
	remembered, err := r.rememberedRoot()
	if err != nil {
		return false, err
	}
	if store.SameFile(remembered.Path, r.Root) {
		return true, nil
	}
	configured, err := r.configuredRoot(ctx)
	return store.SameFile(configured, r.Root), err
}

// RememberMainRoot notes Root if it is the main worktree of a separate git
// folder. Anywhere else it writes nothing and starts no process.
func (r *Repo) RememberMainRoot(ctx context.Context) error {
	if !r.inMainWorktree() || store.SameFile(filepath.Join(r.Root, ".git"), r.GitDir) {
		return nil
	}
	if !r.leadsTo(r.Root, r.GitDir) {
		return nil
	}
	return r.saveMainRoot(ctx, mainRootRecord{Path: r.Root, HasGitFile: true})
}

// AdoptWorktree is RememberMainRoot for a caller who knows that the user works
// in Root. It also takes a folder without a .git, if the clone has no other
// main worktree.
func (r *Repo) AdoptWorktree(ctx context.Context) error {
	if !r.inMainWorktree() || exists(filepath.Join(r.Root, ".git")) {
		return r.RememberMainRoot(ctx)
	}
	taken, err := r.hasKnownMainRoot(ctx)
	if err != nil || taken {
		return err
	}
	return r.saveMainRoot(ctx, mainRootRecord{Path: r.Root})
}

// hasKnownMainRoot reports whether git or devtool can name the main worktree
// without being told.
func (r *Repo) hasKnownMainRoot(ctx context.Context) (bool, error) {
	remembered, err := r.rememberedRoot()
	if err != nil || remembered.Path != "" {
		return true, err
	}
	configured, err := r.configuredRoot(ctx)
	if err != nil || configured != "" {
		return true, err
	}
	if filepath.Base(r.CommonDir) != ".git" {
		return false, nil
	}
	bare, err := r.line(ctx, "config", "--type=bool", "--default=false", "core.bare")
	return bare == "false", err
}

func (r *Repo) saveMainRoot(ctx context.Context, record mainRootRecord) error {
	saved, err := r.mainRootFile().Load()
	if err != nil || saved == record {
		return err
	}
	return r.mainRootFile().Update(ctx, func(saved *mainRootRecord) error {
		*saved = record
		return nil
	})
}

// rememberedRoot is the note, or an empty one when its folder has moved or
// belongs to another repository now.
func (r *Repo) rememberedRoot() (mainRootRecord, error) {
	record, err := r.mainRootFile().Load()
	if err != nil || record.Path == "" {
		return mainRootRecord{}, err
	}
	if r.leadsTo(record.Path, r.CommonDir) {
		return record, nil
	}
	unclaimed := exists(record.Path) && !exists(filepath.Join(record.Path, ".git"))
	if unclaimed && !record.HasGitFile {
		return record, nil
	}
	return mainRootRecord{}, nil
}

// configuredRoot is the folder that core.worktree names, as it does for a submodule, or "".
func (r *Repo) configuredRoot(ctx context.Context) (string, error) {
	// A sparse checkout moves the setting to config.worktree.
	for _, name := range []string{"config.worktree", "config"} {
		file := filepath.Join(r.CommonDir, name)
		if !exists(file) {
			continue
		}
		dir, err := r.line(ctx, "config", "--file", file, "--default=", "core.worktree")
		if err != nil || filepath.IsAbs(dir) {
			return dir, err
		}
		if dir != "" {
			return filepath.Join(r.CommonDir, dir), nil
		}
	}
	return "", nil
}

func (r *Repo) inMainWorktree() bool { return r.Root != "" && r.GitDir == r.CommonDir }

// leadsTo reports whether the .git in root is gitDir, or a file that names it.
func (r *Repo) leadsTo(root, gitDir string) bool {
	tree, err := r.WorktreeAt(root)
	return err == nil && store.SameFile(tree.GitDir, gitDir)
}

// OpenMain opens the main worktree of the repository that dir belongs to.
func OpenMain(ctx context.Context, dir string) (*Repo, error) {
	repo, err := OpenAt(ctx, dir)
	if err != nil {
		return nil, err
	}
	root, err := repo.MainRoot(ctx)
	if err != nil {
		return nil, err
	}
	return OpenAt(ctx, root)
}
