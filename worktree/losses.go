package worktree

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"devtool/internal/git"
	"devtool/internal/words"
	"devtool/worktree/internal/editor"
	"devtool/worktree/internal/setup"
)

// maxNamedPaths keeps a list of paths to about a line or two.
const maxNamedPaths = 10

// contents is what would go with a worktree, besides what git has.
type contents struct {
	lost    []string // what is nowhere else, a line for each kind
	ignored []string // the other ignored paths, but for junk
	edited  bool     // some of what is lost is a change to a tracked file
}

func (c *contents) lose(what string, paths []string) {
	if len(paths) > 0 {
		c.lost = append(c.lost, what+": "+words.Sample(paths, maxNamedPaths))
	}
}

func (c *contents) loseCommits(count int) {
	if count > 0 {
		c.lost = append(c.lost, words.Count(count, "unpushed commit"))
	}
}

// include adds the contents of the submodule at name.
func (c *contents) include(name string, inner contents) {
	for _, line := range inner.lost {
		c.lost = append(c.lost, "in "+name+", "+line)
	}
	for _, path := range inner.ignored {
		c.ignored = append(c.ignored, name+"/"+path)
	}
}

func (p *Project) contentsOf(ctx context.Context, e entry, trunk trunkTips, merged bool) (c contents, err error) {
	tree, err := p.main.RegisteredAt(e.Path)
	if err != nil {
		return c, err
	}
	files, _ := os.ReadDir(e.Path)
	switch {
	case e.Missing && len(files) > 0:
		c.lost = []string{"files in a folder that is no longer linked to git"}
	case e.Missing:
		c, err = readWithoutFolder(ctx, tree.WithoutFolder())
	case lacksFiles(tree) && len(files) == 1: // only .git: nothing was ever checked out
	default:
		c, err = readCheckout(ctx, tree, e.record.Made, p.originalOf(e.Path), trunk.remote)
	}
	if slices.ContainsFunc(editor.AllData(e.Path), editor.Data.HasUnsaved) {
		c.lost = append(c.lost, "unsaved text in its editor")
	}
	if err != nil || e.Head.Missing() {
		return c, err
	}
	if err := c.addLeftBehind(ctx, tree.WithoutFolder()); err != nil || merged {
		return c, err
	}
	unpushed, err := p.unpushed(ctx, e, trunk)
	c.loseCommits(unpushed)
	return c, err
}

// addLeftBehind finds commits that only the worktree's own reflog leads to, which goes with it.
func (c *contents) addLeftBehind(ctx context.Context, tree *git.Repo) error {
	tips, err := tree.LeftBehind(ctx)
	var names []string
	for _, tip := range tips {
		names = append(names, tip.Short())
	}
	c.lose("commits on no branch", names)
	return err
}

// readWithoutFolder looks at what git still has of a worktree whose folder was deleted, moved or unmounted.
func readWithoutFolder(ctx context.Context, tree *git.Repo) (c contents, err error) {
	staged, err := tree.StagedPaths(ctx)
	if err != nil {
		return c, err
	}
	c.lose("staged changes", staged)
	c.addUnderway(tree)
	return c, c.addSubmoduleClones(ctx, tree, nil)
}

func (c *contents) addUnderway(tree *git.Repo) {
	if operation := tree.Underway(); operation != "" {
		c.lost = append(c.lost, "a "+operation+" that is under way")
	}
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
	limited, cancel := context.WithTimeout(ctx, remoteTimeout)
	defer cancel()
	heads, _ := p.network().Heads(limited, remotes[0]) // offline, they count as unpushed
	return p.main.Unpushed(ctx, []string{string(e.Head)}, append(safe, heads[e.Branch]))
}

// readCheckout looks at a checkout and its submodules. pushed is a commit whose
// submodule commits are known to be elsewhere.
func readCheckout(ctx context.Context, tree *git.Repo, made map[string]int64, original string, pushed git.ID) (c contents, err error) {
	status, err := tree.FullStatus(ctx)
	if err != nil {
		return c, err
	}
	unseen, err := tree.Unseen(ctx)
	if err != nil {
		return c, err
	}
	c.lose("uncommitted changes", append(status.Changed, unseen.Edited...))
	c.edited = c.lost != nil
	c.lose("untracked files", append(status.Untracked, unseen.Strays...))
	if err := c.addIgnored(newIgnoredFiles(ctx, tree, original, made), status.Ignored); err != nil {
		return c, err
	}
	c.addUnderway(tree)
	var seen []string
	for _, name := range unseen.Submodules {
		sub, err := git.OpenAt(ctx, filepath.Join(tree.Root, name))
		if err != nil {
			return c, err
		}
		var pinned git.ID
		if pushed != "" {
			pinned, _ = tree.Lookup(ctx, string(pushed)+":"+name) // none makes the check stricter
		}
		inner, err := readSubmodule(ctx, sub, name, original, pinned)
		if err != nil {
			return c, err
		}
		c.include(name, inner)
		seen = append(seen, sub.GitDir)
	}
	return c, c.addSubmoduleClones(ctx, tree, seen)
}

func (c *contents) addIgnored(s ignoredFiles, ignored []string) error {
	var all []string
	for _, top := range setup.CollapseToolFolders(s.root, ignored) {
		own, err := s.usersOwn(top)
		if err != nil {
			return err
		}
		all = append(all, own...)
		if own == nil && !setup.IsJunk(top) {
			c.ignored = append(c.ignored, top)
		}
	}
	c.lose("ignored files of your own", all)
	return nil
}

// readSubmodule counts all of a submodule's commits: each worktree has its own clone, and that goes with it.
func readSubmodule(ctx context.Context, sub *git.Repo, name, original string, pinned git.ID) (contents, error) {
	if original != "" {
		original = filepath.Join(original, name)
	}
	c, err := readCheckout(ctx, sub, nil, original, pinned)
	if err != nil {
		return c, err
	}
	count, err := sub.UnpushedInClone(ctx, []git.ID{pinned})
	c.loseCommits(count)
	return c, err
}

// addSubmoduleClones looks at the clones of submodules that have no checkout, as after
// `git submodule deinit`. seen has the git folders of those that do.
func (c *contents) addSubmoduleClones(ctx context.Context, tree *git.Repo, seen []string) error {
	clones, err := tree.SubmoduleClones()
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(clones)) {
		clone := clones[name]
		if slices.Contains(seen, clone.GitDir) {
			continue
		}
		count, err := clone.UnpushedInClone(ctx, nil)
		var inner contents
		inner.loseCommits(count)
		if err := cmp.Or(err, inner.addSubmoduleClones(ctx, clone, nil)); err != nil {
			return err
		}
		c.include(name, inner)
	}
	return nil
}
