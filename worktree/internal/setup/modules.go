package setup

import (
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
	copier.Skip, copier.Retarget = isCache, isShim
	// The top one goes last: once it is there, all are.
	for _, manifest := range append(packages, "package.json") {
		dir := filepath.FromSlash(path.Dir(manifest))
		source, target := filepath.Join(copier.From, dir, modules), filepath.Join(tree.Root, dir, modules)
		if !isFolder(source) || exists(target) || !isFolder(filepath.Dir(target)) {
			continue
		}
		if err := writeThenMove(tree.Root, target, func(temp string) error { return copier.Tree(ctx, source, temp) }); err != nil {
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

// isShim recognises a launcher. Those of pnpm hold the worktree's absolute path.
func isShim(path string) bool { return filepath.Base(filepath.Dir(path)) == ".bin" }

// writeThenMove lets write make a file or folder out of git's sight, then moves it to target.
func writeThenMove(root, target string, write func(temp string) error) error {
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
