package setup

import (
	"bytes"
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"

	"devtool/internal/git"
	"devtool/worktree/internal/copytree"
)

// staging holds a copy until it is whole, so that half a one is never taken for an install.
const staging = ".devtool-copy"

// CloneModules copies node_modules, and those of the workspace's packages,
// from the copier's source into tree.
func (t Toolchain) CloneModules(ctx context.Context, tree *git.Repo, copier *copytree.Copier) error {
	var packages []string
	if t.pkg.Workspaces != nil || isFile(filepath.Join(tree.Root, "pnpm-workspace.yaml")) {
		var err error
		if packages, err = tree.TrackedNamed(ctx, "package.json"); err != nil {
			return err
		}
	}
	copier.Skip = isCache
	// The top one goes last: once it is there, all are.
	for _, manifest := range append(packages, "package.json") {
		dir := filepath.FromSlash(path.Dir(manifest))
		source, target := filepath.Join(copier.From, dir, modules), filepath.Join(tree.Root, dir, modules)
		if !isFolder(source) || exists(target) || !isFolder(filepath.Dir(target)) {
			continue
		}
		err := staged(tree.Root, target, func(temp string) error {
			if err := copier.Tree(ctx, source, temp); err != nil {
				return err
			}
			return retargetShims(filepath.Join(temp, ".bin"), copier.From, tree.Root)
		})
		if err != nil {
			return err
		}
	}
	return nil
}

// AfterClone gives the project's own install scripts, which a copy has not
// run. That is how husky, for one, gets into a worktree.
func (t Toolchain) AfterClone() (commands [][]string) {
	// Running "install" runs its pre and post scripts too.
	names := []string{"preinstall", "postinstall", "prepare"}
	if t.pkg.Script("install") != "" {
		names = []string{"install", "prepare"}
	}
	for _, name := range names {
		if t.pkg.Script(name) != "" {
			commands = append(commands, []string{t.Name, "run", name})
		}
	}
	return commands
}

// isCache recognises what tools keep in node_modules under the other worktree's paths.
func isCache(path string) bool {
	return slices.Contains([]string{".cache", ".vite", ".vite-temp", ".tmp"}, filepath.Base(path)) &&
		filepath.Base(filepath.Dir(path)) == modules
}

// retargetShims mends pnpm's launchers, which hold the worktree's absolute path.
func retargetShims(bin, from, to string) error {
	entries, _ := os.ReadDir(bin) // there may be none
	old, replacement := []byte(from+string(filepath.Separator)), []byte(to+string(filepath.Separator))
	for _, entry := range entries {
		if !entry.Type().IsRegular() {
			continue
		}
		path := filepath.Join(bin, entry.Name())
		shim, err := os.ReadFile(path)
		if err == nil && bytes.Contains(shim, old) && bytes.IndexByte(shim, 0) < 0 {
			err = os.WriteFile(path, bytes.ReplaceAll(shim, old, replacement), 0)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// staged lets write make a file or folder out of git's sight, then moves it to target.
func staged(root, target string, write func(temp string) error) error {
	dir := filepath.Join(root, staging)
	if err := os.RemoveAll(dir); err != nil { // a killed copy leaves it
		return err
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := os.WriteFile(filepath.Join(dir, ".gitignore"), []byte("*\n"), 0o600); err != nil {
		return err
	}
	if err := write(filepath.Join(dir, "copy")); err != nil {
		return err
	}
	return os.Rename(filepath.Join(dir, "copy"), target)
}
