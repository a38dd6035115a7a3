package git

import (
	"bytes"
	"context"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// SwitchMode says how SwitchFiles treats a working file that is not as its first tree has it.
type SwitchMode []string

// The modes of SwitchFiles.
var (
	SwitchTrial     = SwitchMode{"-m", "--dry-run"} // fail for it, and change nothing in any case
	SwitchCarefully = SwitchMode{"-m"}              // fail for it
	SwitchByForce   = SwitchMode{"--reset"}         // overwrite it
)

// SwitchFiles rewrites the files and index entries that differ between two trees, and no others.
// The index must have them as from does.
func (r *Repo) SwitchFiles(ctx context.Context, from, to ID, mode SwitchMode) error {
	if err := r.Refresh(ctx); err != nil {
		return err
	}
	cmd := r.command(slices.Concat([]string{"read-tree", "-u", "--no-recurse-submodules"}, mode, []string{string(from), string(to)})...)
	cmd.Group = true // so that Ctrl-C does not reach it half-way
	return cmd.Run(ctx)
}

// Stage writes entries to the index in one step. One whose id is Missing is removed.
func (r *Repo) Stage(ctx context.Context, entries []Entry) error {
	if len(entries) == 0 {
		return nil
	}
	return r.setEntries(ctx, entries, len(entries[0].ID))
}

// ClearStaleLocks removes the locks of a git that was killed while it moved this worktree's branch.
func (r *Repo) ClearStaleLocks(ctx context.Context, branch string) error {
	for _, lock := range []string{
		filepath.Join(r.GitDir, "index.lock"),
		filepath.Join(r.GitDir, "HEAD.lock"),
		filepath.Join(r.CommonDir, "refs", "heads", branch+".lock"),
	} {
		if err := clearLock(ctx, lock); err != nil {
			return err
		}
	}
	return nil
}

// InTheWay lists the untracked files that making the changes would overwrite. Git
// refuses for most of those itself, but takes an ignored one without a word.
func (r *Repo) InTheWay(changes []Change) (paths []string) {
	tracked := map[string]bool{}
	for _, change := range changes {
		tracked[change.Old.Path] = !change.Old.ID.Missing()
	}
	for _, change := range changes {
		if change.Old.ID.Missing() {
			paths = append(paths, r.occupying(change.New.Path)...)
		}
	}
	return distinct(slices.DeleteFunc(paths, func(path string) bool { return tracked[path] }))
}

// occupying lists the files at name, below it, or where one of its folders should be.
func (r *Repo) occupying(name string) (files []string) {
	for parent := path.Dir(name); parent != "."; parent = path.Dir(parent) {
		if info, err := os.Lstat(filepath.Join(r.Root, parent)); err == nil && !info.IsDir() {
			return []string{parent}
		}
	}
	_ = filepath.WalkDir(filepath.Join(r.Root, name), func(file string, entry fs.DirEntry, _ error) error {
		if entry != nil && !entry.IsDir() { // there is none where nothing is
			files = append(files, r.Display(file))
		}
		return nil
	})
	return files
}

// IsCutShort reports whether the working file is only the start of what a checkout of entry writes.
func (r *Repo) IsCutShort(ctx context.Context, entry Entry) bool {
	have, err := os.ReadFile(filepath.Join(r.Root, entry.Path))
	if err != nil || !entry.Mode.Regular() {
		return false
	}
	whole, err := r.output(ctx, "cat-file", "--filters", "--path="+entry.Path, string(entry.ID))
	return err == nil && bytes.HasPrefix(whole, have)
}

// CheckOutSubmodules brings these submodules to the commits that the index has. Git refuses for one with edits in the way.
func (n Network) CheckOutSubmodules(ctx context.Context, paths []string) error {
	cmd := n.command(append([]string{"--literal-pathspecs", "submodule", "--quiet", "update", "--checkout", "--recursive", "--"}, paths...)...)
	return cmd.Run(ctx)
}
