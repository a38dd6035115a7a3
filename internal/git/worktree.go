package git

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/errs"
	"devtool/internal/run"
)

// Worktree is one line of `git worktree list`.
type Worktree struct {
	Path   string
	Head   ID     // Missing before the first commit
	Branch string // the short name; "" when HEAD is detached

	Main       bool // the first: the original checkout, or the bare repository
	Bare       bool
	Locked     bool
	LockReason string
	Missing    bool // its folder, or the link in it, is gone
}

// filePoll is how often to look again at files that another git is writing.
const filePoll = 20 * time.Millisecond

// Worktrees lists the repository's worktrees, the main one first.
func (r *Repo) Worktrees(ctx context.Context) ([]Worktree, error) {
	lines, err := r.worktreeLines(ctx)
	// Git trips over the half-written files of a worktree that is being added.
	const retries = 5 // it writes them within a few milliseconds
	for range retries {
		if err == nil || !strings.Contains(err.Error(), "commondir") {
			break
		}
		time.Sleep(filePoll)
		lines, err = r.worktreeLines(ctx)
	}
	if err != nil {
		return nil, err
	}
	trees := parseWorktrees(lines)
	if len(trees) == 0 {
		return nil, unexpected("worktree list", strings.Join(lines, "\n"))
	}
	if main := &trees[0]; !main.Bare {
		if main.Path, err = r.correctMainPath(ctx, main.Path); err != nil {
			return nil, err
		}
	}
	for i := 1; i < len(trees); i++ {
		_, err := os.Lstat(filepath.Join(trees[i].Path, ".git"))
		trees[i].Missing = os.IsNotExist(err)
	}
	return trees, nil
}

// correctMainPath mends the first line of git's list. Git works that path out
// from its own folder, which is wrong for a submodule and a separate git folder.
func (r *Repo) correctMainPath(ctx context.Context, listed string) (string, error) {
	if listed == r.CommonDir {
		return r.MainRoot(ctx)
	}
	remembered, err := r.rememberedRoot()
	return cmp.Or(remembered.Path, listed), err
}

func (r *Repo) worktreeLines(ctx context.Context) ([]string, error) {
	out, err := r.output(ctx, "worktree", "list", "--porcelain", "-z")
	if run.Exited(err, usageStatus) { // -z came with git 2.36
		out, err = r.output(ctx, "worktree", "list", "--porcelain")
		return records(out, "\n"), err
	}
	return records(out, "\x00"), err
}

// usageStatus is how git exits for an option that it does not know.
const usageStatus = 129

func parseWorktrees(lines []string) []Worktree {
	var trees []Worktree
	for _, line := range lines {
		key, value, _ := strings.Cut(line, " ")
		if key == "worktree" {
			trees = append(trees, Worktree{Path: filepath.Clean(value), Main: trees == nil})
		}
		if trees == nil {
			continue
		}
		switch tree := &trees[len(trees)-1]; key {
		case "HEAD":
			tree.Head = ID(value)
		case "branch":
			tree.Branch = strings.TrimPrefix(value, "refs/heads/")
		case "bare":
			tree.Bare = true
		case "locked":
			tree.Locked, tree.LockReason = true, value
		}
	}
	return trees
}

// WorktreeAt opens the worktree of this repository whose top folder is path.
// Unlike OpenAt, it starts no process.
func (r *Repo) WorktreeAt(path string) (*Repo, error) {
	tree := &Repo{Root: path, GitDir: filepath.Join(path, ".git"), CommonDir: r.CommonDir, unset: locationVariables}
	if info, err := os.Stat(tree.GitDir); err != nil || info.IsDir() {
		return tree, err
	}
	link, err := os.ReadFile(tree.GitDir)
	if err != nil {
		return nil, err
	}
	dir, ok := strings.CutPrefix(strings.TrimRight(string(link), "\r\n"), "gitdir: ")
	if !ok {
		return nil, errs.Errorf("%s does not link to a repository", tree.GitDir).WithHint("run `git worktree repair`")
	}
	tree.GitDir = filepath.Clean(dir)
	if !filepath.IsAbs(dir) {
		tree.GitDir = filepath.Join(path, dir)
	}
	return tree, nil
}

// Common is the repository apart from any worktree, for calls that must go on
// working when the current one is removed.
func (r *Repo) Common() *Repo {
	// Naming the folder satisfies safe.bareRepository=explicit.
	return &Repo{GitDir: r.CommonDir, CommonDir: r.CommonDir, env: []string{"GIT_DIR=" + r.CommonDir}, unset: locationVariables}
}

// SubmoduleClones opens, by name, the repositories that this worktree keeps
// for submodules, whether they are checked out or not. Only their refs are of use.
func (r *Repo) SubmoduleClones() (map[string]*Repo, error) {
	all := filepath.Join(r.GitDir, "modules")
	clones := map[string]*Repo{}
	if !exists(all) {
		return clones, nil
	}
	return clones, filepath.WalkDir(all, func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || !exists(filepath.Join(dir, "HEAD")) {
			return err
		}
		name, _ := filepath.Rel(all, dir)                         // it lies below
		env := []string{"GIT_DIR=" + dir, "GIT_WORK_TREE=" + dir} // git would fail on a core.worktree that is gone
		clones[filepath.ToSlash(name)] = &Repo{GitDir: dir, CommonDir: dir, env: env, unset: locationVariables}
		return fs.SkipDir
	})
}

// LocationVariables names the variables that tie git to one worktree. A
// program started in another worktree must not inherit them.
func LocationVariables() []string { return slices.Clone(locationVariables) }

// BeingAdded is the LockReason of a worktree that AddWorktree has not finished.
const BeingAdded = "initializing"

// AddWorktree registers path as a worktree of branch, without any files: see
// Populate. With a start, it creates the branch there, tracking nothing. Two
// of these at once, or one beside a fetch, can fail: hold a lock.
func (r *Repo) AddWorktree(ctx context.Context, path, branch string, start ID) error {
	args := []string{"worktree", "add", "--quiet", "--no-checkout"}
	if start == "" {
		args = append(args, "--", path, branch)
	} else {
		args = append(args, "--no-track", "-b", branch, "--", path, string(start))
	}
	cmd := r.command(args...)
	cmd.Env = append(cmd.Env, "LC_ALL=C") // git would translate BeingAdded
	return cmd.Run(ctx)
}

// RegisteredAt opens the worktree that git has on record for path, even when
// its folder is gone. Its index, HEAD and submodule repositories are still there.
func (r *Repo) RegisteredAt(path string) (*Repo, error) {
	all := filepath.Join(r.CommonDir, "worktrees")
	names, err := os.ReadDir(all)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		gitDir := filepath.Join(all, name.Name())
		text, _ := os.ReadFile(filepath.Join(gitDir, "gitdir")) // without one it is nobody's
		link := strings.TrimRight(string(text), "\r\n")
		if !filepath.IsAbs(link) {
			link = filepath.Join(gitDir, link)
		}
		if filepath.Dir(link) == path {
			return &Repo{Root: path, GitDir: gitDir, CommonDir: r.CommonDir, unset: locationVariables}, nil
		}
	}
	return nil, errs.Errorf("git has no record of a worktree at %s", path).WithHint("run `git worktree repair`")
}

// Relink gives a worktree from RegisteredAt an empty folder again.
func (r *Repo) Relink() error {
	if err := os.MkdirAll(r.Root, 0o777); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(r.Root, ".git"), []byte("gitdir: "+filepath.ToSlash(r.GitDir)+"\n"), 0o666)
}

// Unregister forgets a worktree that is BeingAdded, which git is not yet able to remove.
func (r *Repo) Unregister() error {
	if err := os.RemoveAll(filepath.Join(r.Root, ".git")); err != nil {
		return err
	}
	return os.RemoveAll(r.GitDir)
}

// RemoveWorktree deletes a worktree whatever it holds, locked or not.
func (r *Repo) RemoveWorktree(ctx context.Context, path string) error {
	return r.command("worktree", "remove", "--force", "--force", "--", path).Run(ctx)
}
