package git

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Scratch is a folder for objects that are wanted for a moment only. Uncommitted
// work may hold a secret, and merely looking at it should leave no copy behind.
type Scratch struct{ dir string }

// NewScratch makes one. Close deletes it.
func NewScratch() (Scratch, error) {
	dir, err := os.MkdirTemp("", "devtool-")
	return Scratch{dir}, err
}

// Close deletes the objects.
func (s Scratch) Close() { _ = os.RemoveAll(s.dir) }

// Over is repo with its new objects written here. It still reads its own.
func (s Scratch) Over(repo *Repo) *Repo {
	own := filepath.Join(repo.CommonDir, "objects")
	if strings.ContainsRune(own, os.PathListSeparator) {
		own = strconv.Quote(own)
	}
	other := *repo
	other.env = append(slices.Clone(repo.env), "GIT_OBJECT_DIRECTORY="+s.dir, "GIT_ALTERNATE_OBJECT_DIRECTORIES="+own)
	return &other
}

// UncommittedPaths lists every file of a status, with those in its untracked folders.
func (r *Repo) UncommittedPaths(ctx context.Context, status Status) ([]string, error) {
	untracked := status.Untracked
	isFolder := func(path string) bool { return strings.HasSuffix(path, "/") }
	if slices.ContainsFunc(untracked, isFolder) {
		out, err := r.output(ctx, "ls-files", "-z", "--others", "--exclude-standard")
		if err != nil {
			return nil, err
		}
		untracked = slices.DeleteFunc(records(out, "\x00"), isFolder) // a repository of its own
	}
	return distinct(slices.Concat(status.Changed, untracked)), nil
}

// StagedTree writes the index as a tree, without taking its lock.
func (r *Repo) StagedTree(ctx context.Context) (ID, error) { return r.WorkingTree(ctx, nil) }

// WorkingTree writes the tree that the index would give after `git add` of paths. The index stays as it is.
func (r *Repo) WorkingTree(ctx context.Context, paths []string) (ID, error) {
	scratch, discard, err := r.withIndexCopy()
	if err != nil {
		return "", err
	}
	defer discard()
	var gone, present []string
	for _, path := range paths {
		if r.holdsFile(path) {
			present = append(present, path)
		} else {
			gone = append(gone, path)
		}
	}
	if err := scratch.updateIndex(ctx, gone, "--force-remove"); err != nil {
		return "", err
	}
	if err := scratch.updateIndex(ctx, present, "--add", "--remove", "--replace"); err != nil {
		return "", err
	}
	id, err := scratch.line(ctx, "-c", "core.splitIndex=false", "write-tree")
	return ID(id), err
}

// withIndexCopy is the worktree with a copy of its index.
func (r *Repo) withIndexCopy() (scratch *Repo, discard func(), err error) {
	folder, err := NewScratch()
	if err != nil {
		return nil, nil, err
	}
	index := filepath.Join(folder.dir, "index")
	if err := copyWithTime(filepath.Join(r.GitDir, "index"), index); err != nil {
		folder.Close()
		return nil, nil, err
	}
	return r.WithIndex(index), folder.Close, nil
}

// holdsFile reports whether git could stage what is at path: a file, a link or a submodule.
func (r *Repo) holdsFile(path string) bool {
	for parent := filepath.Dir(path); parent != "."; parent = filepath.Dir(parent) {
		if info, err := os.Lstat(filepath.Join(r.Root, parent)); err != nil || !info.IsDir() {
			return false
		}
	}
	info, err := os.Lstat(filepath.Join(r.Root, path))
	if err != nil {
		return false
	}
	return !info.IsDir() || exists(filepath.Join(r.Root, path, ".git"))
}

func (r *Repo) updateIndex(ctx context.Context, paths []string, options ...string) error {
	if len(paths) == 0 {
		return nil
	}
	args := slices.Concat([]string{"-c", "core.splitIndex=false", "-c", "core.safecrlf=false", "update-index"}, options, []string{"-z", "--stdin"})
	_, err := r.feed(ctx, strings.NewReader(strings.Join(paths, "\x00")+"\x00"), args...)
	return err
}

// TrialCommit gives a tree a parent, so that it can take part in a merge. No branch is meant to hold it.
func (r *Repo) TrialCommit(ctx context.Context, tree, parent ID) (ID, error) {
	cmd := r.command("commit-tree", "--no-gpg-sign", "-m", "trial", "-p", string(parent), string(tree)+"^{tree}")
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} { // the user may have set no name
		cmd.Env = append(cmd.Env, role+"_NAME=devtool", role+"_EMAIL=devtool@localhost")
	}
	out, err := cmd.Output(ctx)
	return ID(strings.TrimSpace(string(out))), err
}
