package worktree

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/git"
	"devtool/internal/ui"
	"devtool/worktree/internal/editor"
)

// sample names the first few of some paths.
func sample(paths []string) string {
	const most = 10
	if len(paths) > most {
		return fmt.Sprintf("%s and %d more", strings.Join(paths[:most], ", "), len(paths)-most)
	}
	return strings.Join(paths, ", ")
}

// losses says what is in a worktree and nowhere else, a line for each kind.
func (p *Project) losses(ctx context.Context, e entry, trunk trunkTips, merged bool) ([]string, error) {
	tree, err := p.main.RegisteredAt(e.Path)
	if err != nil {
		return nil, err
	}
	var lost []string
	files, _ := os.ReadDir(e.Path)
	switch {
	case e.Missing && len(files) > 0:
		lost = []string{"files in a folder that is no longer linked to git"}
	case e.Missing:
		if exists(filepath.Join(tree.GitDir, "modules")) {
			lost = []string{"the repositories of its submodules, which cannot be checked without the folder"}
		}
	case unfinished(tree) && len(files) == 1: // nothing was ever checked out
	default:
		original := ""
		if source := p.source(); source != nil && source.Root != e.Path {
			original = source.Root
		}
		if lost, err = lostFiles(ctx, tree, &e.record, original, trunk.remote); err != nil {
			return nil, err
		}
	}
	if slices.ContainsFunc(editor.AllData(e.Path), editor.Data.HasUnsaved) {
		lost = append(lost, "unsaved text in its editor")
	}
	if merged || e.Head.Missing() {
		return lost, nil
	}
	unpushed, err := p.unpushed(ctx, e, trunk)
	if unpushed > 0 {
		lost = append(lost, ui.Count(unpushed, "unpushed commit"))
	}
	return lost, err
}

func (p *Project) unpushed(ctx context.Context, e entry, trunk trunkTips) (int, error) {
	safe := []git.ID{trunk.remote, trunk.local, e.record.Start}
	count, err := p.main.Unpushed(ctx, []string{string(e.Head)}, safe)
	if count == 0 || e.Branch == "" {
		return count, err
	}
	// A bare or single-branch clone keeps no note of what it has pushed.
	remotes, err := p.main.Remotes(ctx)
	if err != nil || len(remotes) == 0 || p.main.TracksEveryBranch(ctx, remotes[0]) {
		return count, err
	}
	limited, cancel := context.WithTimeout(ctx, remotePatience)
	defer cancel()
	heads, _ := p.network().Heads(limited, remotes[0]) // offline, they count as unpushed
	return p.main.Unpushed(ctx, []string{string(e.Head)}, append(safe, heads[e.Branch]))
}

// lostFiles looks at a checkout and its submodules. pinning is a commit whose
// submodule commits are known to be elsewhere.
func lostFiles(ctx context.Context, tree *git.Repo, r *record, original string, pinning git.ID) (lost []string, err error) {
	status, err := tree.FullStatus(ctx)
	if err != nil {
		return nil, err
	}
	unseen, err := tree.Unseen(ctx)
	if err != nil {
		return nil, err
	}
	own, err := r.ownIgnored(tree.Root, original, status.Ignored)
	if err != nil {
		return nil, err
	}
	for _, kind := range []struct {
		what  string
		paths []string
	}{
		{"uncommitted changes", append(status.Changed, unseen.Edited...)},
		{"untracked files", status.Untracked},
		{"ignored files of your own", own},
	} {
		if len(kind.paths) > 0 {
			lost = append(lost, kind.what+": "+sample(kind.paths))
		}
	}
	if operation := tree.Underway(); operation != "" {
		lost = append(lost, "a "+operation+" that is under way")
	}
	for _, name := range unseen.Submodules {
		inner, err := lostInSubmodule(ctx, tree, name, original, pinning)
		if err != nil {
			return nil, err
		}
		for _, line := range inner {
			lost = append(lost, "in "+name+", "+line)
		}
	}
	return lost, nil
}

// lostInSubmodule counts branches and stashes too: each worktree has its own
// clone of a submodule, and that goes with it.
func lostInSubmodule(ctx context.Context, parent *git.Repo, name, original string, pinning git.ID) ([]string, error) {
	sub, err := git.OpenAt(ctx, filepath.Join(parent.Root, name))
	if err != nil {
		return nil, err
	}
	var pinned git.ID
	if pinning != "" {
		pinned, _ = parent.Lookup(ctx, string(pinning)+":"+name) // none makes the check stricter
	}
	if original != "" {
		original = filepath.Join(original, name)
	}
	lost, err := lostFiles(ctx, sub, &record{}, original, pinned)
	if err != nil {
		return nil, err
	}
	count, err := sub.Unpushed(ctx, []string{"HEAD", "--branches", "refs/stash"}, []git.ID{pinned})
	if count > 0 {
		lost = append(lost, ui.Count(count, "unpushed commit"))
	}
	return lost, err
}
