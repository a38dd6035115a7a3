package setup

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/internal/textfile"
	"devtool/worktree/internal/copytree"
)

// IncludeFile names the ignored files that a new worktree needs.
const IncludeFile = ".worktreeinclude"

// IncludePatterns reads the IncludeFile of the first of roots that has one.
func IncludePatterns(roots ...string) ([]string, error) {
	for _, root := range roots {
		text, _, err := textfile.Read(filepath.Join(root, IncludeFile))
		if !errors.Is(err, fs.ErrNotExist) {
			return strings.Split(string(text), "\n"), err
		}
	}
	return nil, nil
}

// Included lists the files of source that are both ignored and named by patterns.
func Included(ctx context.Context, source *git.Repo, patterns []string) ([]string, error) {
	status, err := source.FullStatus(ctx)
	if err != nil {
		return nil, err
	}
	wanted := git.NewPathSet(patterns)
	var files []string
	for _, ignored := range CollapseToolFolders(source.Root, status.Ignored) {
		err := filepath.WalkDir(filepath.Join(source.Root, ignored), func(full string, entry fs.DirEntry, err error) error {
			name := source.Display(full)
			switch {
			case err != nil && wanted.Has(name+"/"):
				return err
			case err != nil || entry.IsDir() && !worthEntering(full, patterns):
				return fs.SkipDir
			case copytree.Copies(entry.Type()) && wanted.Has(name):
				files = append(files, name)
			}
			return ctx.Err()
		})
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// worthEntering keeps "*.pem" from searching all of node_modules, or a
// worktree within this one. A pattern that names the folder still gets in.
func worthEntering(dir string, patterns []string) bool {
	if exists(filepath.Join(dir, ".git")) {
		return false
	}
	return !IsDependencies(dir) || slices.ContainsFunc(patterns, func(pattern string) bool {
		return !strings.HasPrefix(pattern, "!") && slices.Contains(strings.Split(strings.TrimSpace(pattern), "/"), filepath.Base(dir))
	})
}

// CopyIncluded copies the named files into the copier's target. It replaces
// nothing, and gives the names of those that it copied.
func CopyIncluded(ctx context.Context, copier *copytree.Copier, names []string) (copied []string, err error) {
	for _, name := range names {
		source, target := filepath.Join(copier.From, name), filepath.Join(copier.To, name)
		if exists(target) {
			continue
		}
		info, err := os.Lstat(source)
		if err == nil {
			err = copyFolders(copier, path.Dir(name))
		}
		if err == nil {
			err = writeThenMove(copier.To, target, func(temp string) error { return copier.File(source, temp, info.Mode().Type()) })
		}
		if err := errors.Join(err, ctx.Err()); err != nil {
			return copied, err
		}
		copied = append(copied, name)
	}
	return copied, nil
}

// copyFolders makes dir and its parents with the source's modes. It follows
// no symlink, which the branch could aim anywhere.
func copyFolders(copier *copytree.Copier, dir string) error {
	if dir == "." {
		return nil
	}
	if err := copyFolders(copier, path.Dir(dir)); err != nil {
		return err
	}
	target := filepath.Join(copier.To, dir)
	if isFolder(target) {
		return nil
	}
	if exists(target) {
		return fmt.Errorf("%s is not a folder on this branch", dir)
	}
	info, err := os.Stat(filepath.Join(copier.From, dir))
	if err != nil {
		return err
	}
	if err := os.Mkdir(target, 0o700); err != nil {
		return err
	}
	return os.Chmod(target, info.Mode()|0o700)
}
