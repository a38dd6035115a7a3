package readiness

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"devtool/internal/git"
)

// maxFileSize keeps a data set or a dump that lies in a worktree from being read at every listing.
const maxFileSize = 16 << 20

// Work is all that a worktree holds, committed or not.
type Work struct {
	Name   string
	Tree   *git.Repo // nil when its folder is gone
	Head   git.ID
	Start  git.ID // where it was cut from another base than the default branch; else ""
	Status git.Status
	// Remotes are the tips of the remotes' branches of its name.
	Remotes []git.ID
}

// Snapshot is the work as one commit, which is Head when nothing is uncommitted. tooLarge has the files that it leaves out.
func (w Work) Snapshot(ctx context.Context, scratch git.Scratch) (commit git.ID, tooLarge []string, err error) {
	files, err := w.uncommitted(ctx)
	if err != nil {
		return "", nil, err
	}
	commit, err = w.commitWith(ctx, scratch, files.paths)
	return commit, files.tooLarge, err
}

func (w Work) commitWith(ctx context.Context, scratch git.Scratch, paths []string) (git.ID, error) {
	if len(paths) == 0 {
		return w.Head, nil
	}
	repo := scratch.Over(w.Tree)
	tree, err := repo.WorkingTree(ctx, paths)
	if err != nil {
		return "", err
	}
	return repo.TrialCommit(ctx, tree, w.Head)
}

// Base is the commit that the work's changes are counted from.
func (w Work) Base(ctx context.Context, repo *git.Repo, trunks []git.ID) (git.ID, error) {
	base, err := repo.MergeBaseOfAny(ctx, w.Head, trunks)
	if err != nil {
		return "", err
	}
	if base == "" {
		return "", fmt.Errorf("%s shares no commit with its base", w.Name)
	}
	if w.Start == "" {
		return base, nil
	}
	// Start counts only while the branch holds it, and has taken in nothing newer.
	for _, step := range [][2]git.ID{{base, w.Start}, {w.Start, w.Head}} {
		if follows, err := repo.IsAncestor(ctx, step[0], step[1]); err != nil || !follows {
			return base, err
		}
	}
	return w.Start, nil
}

// uncommittedFiles is what a worktree has besides its commits.
type uncommittedFiles struct {
	paths    []string
	tooLarge []string
	digest   string // changes with the head, and whenever one of the files does
}

func (w Work) uncommitted(ctx context.Context) (files uncommittedFiles, err error) {
	var paths []string
	if w.Status.Dirty() {
		if paths, err = w.Tree.UncommittedPaths(ctx, w.Status); err != nil {
			return files, err
		}
	}
	facts := []string{string(w.Head)}
	for _, path := range paths {
		facts = append(facts, path)
		info, err := os.Lstat(filepath.Join(w.Tree.Root, path))
		if err == nil { // else it was deleted
			facts = append(facts, fmt.Sprint(info.Size(), info.Mode(), info.ModTime().UnixNano()))
		}
		if err == nil && info.Size() > maxFileSize {
			files.tooLarge = append(files.tooLarge, path)
		} else {
			files.paths = append(files.paths, path)
		}
	}
	files.digest = digest(facts...)
	return files, nil
}

// subject is a Work under review. Its snapshot is made only if the cache lacks an answer.
type subject struct {
	Work
	key      string
	snapshot func() (git.ID, error)
	measure  measure
	err      error
}

func newSubject(ctx context.Context, w Work, trunks []git.ID, scratch git.Scratch) *subject {
	files, err := w.uncommitted(ctx)
	return &subject{
		Work: w, err: err,
		key:      digest(files.digest, fmt.Sprint(w.Start, w.Remotes, trunks)),
		snapshot: sync.OnceValues(func() (git.ID, error) { return w.commitWith(ctx, scratch, files.paths) }),
	}
}

func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return hex.EncodeToString(sum[:sha256.Size/2])
}
