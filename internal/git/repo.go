// Package git is the only code that knows git. The git binary does everything
// that touches the index, refs, config or worktrees; objects are read in
// process where that works.
package git

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"devtool/internal/errs"
	"devtool/internal/run"
)

// ErrNoRepo means that a folder is not inside a repository.
var ErrNoRepo = errors.New("not inside a git repository")

// Repo is one worktree of a repository, or a bare repository. Paths are absolute.
type Repo struct {
	Root      string // the worktree's top folder; "" when there is none
	GitDir    string
	CommonDir string // shared by all worktrees

	env   []string
	unset []string
}

// locationVariables tie git to one worktree. Git sets some of them for hooks.
var locationVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE", "GIT_PREFIX",
	"GIT_OBJECT_DIRECTORY", "GIT_ALTERNATE_OBJECT_DIRECTORIES",
}

// Open finds the repository of dir as git would there, honouring
// GIT_DIR and GIT_INDEX_FILE.
func Open(ctx context.Context, dir string) (*Repo, error) {
	repo := discover(dir)
	if repo == nil {
		repo = &Repo{}
		if err := repo.locate(ctx, dir); err != nil {
			return nil, err
		}
	}
	// Our calls run in Root, where a relative path would mean something else.
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE"} {
		if value := os.Getenv(name); value != "" && !filepath.IsAbs(value) {
			if abs, err := filepath.Abs(filepath.Join(dir, value)); err == nil {
				repo.env = append(repo.env, name+"="+abs)
			}
		}
	}
	return repo, nil
}

// OpenAt finds the repository of dir, whatever worktree our environment names.
func OpenAt(ctx context.Context, dir string) (*Repo, error) {
	repo := &Repo{unset: locationVariables}
	if err := repo.locate(ctx, dir); err != nil {
		return nil, err
	}
	return repo, nil
}

func (r *Repo) locate(ctx context.Context, dir string) error {
	cmd := r.command("rev-parse", "--path-format=absolute", "--git-dir", "--git-common-dir", "--is-inside-work-tree", "--show-toplevel")
	cmd.Dir = dir
	cmd.Env = append(cmd.Env, "LC_ALL=C") // its message is read below
	out, err := cmd.Output(ctx)
	lines := strings.Split(strings.TrimSuffix(string(out), "\n"), "\n")
	switch {
	case len(lines) == 3 && lines[2] == "false": // --show-toplevel fails without a worktree
	case err != nil && strings.Contains(err.Error(), "not a git repository (or any"):
		return errs.Errorf("%w", ErrNoRepo).WithHint("change to one, or pass -C DIR")
	case err != nil:
		return err
	case len(lines) != 4:
		return errs.Errorf("cannot tell where the repository is").
			WithHint("devtool needs git 2.31 or later, and a repository path without line breaks")
	default:
		r.Root = filepath.Clean(lines[3])
	}
	r.GitDir, r.CommonDir = filepath.Clean(lines[0]), filepath.Clean(lines[1])
	return nil
}

// discover recognises the plain layout, a .git folder at the top, without the
// cost of a git process. It returns nil for git to decide anything else.
func discover(dir string) *Repo {
	for _, name := range []string{"GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_CEILING_DIRECTORIES"} {
		if os.Getenv(name) != "" {
			return nil
		}
	}
	config, err := os.ReadFile(filepath.Join(dir, ".git", "config"))
	config = bytes.ToLower(config)
	if err != nil || !bytes.Contains(config, []byte("bare = false")) || bytes.Contains(config, []byte("worktree")) {
		return nil
	}
	root, err := filepath.Abs(dir)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil
	}
	gitDir := filepath.Join(root, ".git")
	if info, err := os.Lstat(gitDir); err != nil || !info.IsDir() {
		return nil
	}
	return &Repo{Root: root, GitDir: gitDir, CommonDir: gitDir}
}

// StateDir is the folder for devtool's state about this repository.
func (r *Repo) StateDir() string { return filepath.Join(r.CommonDir, "devtool") }

// RequireWorktree fails in a bare repository and inside a git folder.
func (r *Repo) RequireWorktree() error {
	if r.Root == "" {
		return errs.Errorf("%s has no working files", r.GitDir).WithHint("run this in a checkout, or pass -C DIR")
	}
	return nil
}

// Display gives path relative to Root when it lies below it, for messages.
func (r *Repo) Display(path string) string {
	if rel, err := filepath.Rel(r.Root, path); r.Root != "" && err == nil && filepath.IsLocal(rel) {
		return filepath.ToSlash(rel)
	}
	return path
}

// bufferOutput is for the environment of a git that lists commits. Without it, each one costs a write.
const bufferOutput = "GIT_FLUSH=0"

// command prepares a git call at the top of the worktree.
func (r *Repo) command(args ...string) run.Cmd {
	dir := r.Root
	if dir == "" {
		dir = r.GitDir
	}
	return run.Cmd{Name: "git", Args: args, Dir: dir, Env: slices.Clone(r.env), Unset: r.unset}
}

func (r *Repo) output(ctx context.Context, args ...string) ([]byte, error) {
	return r.command(args...).Output(ctx)
}

// line returns the output of a call that prints one line.
func (r *Repo) line(ctx context.Context, args ...string) (string, error) {
	out, err := r.output(ctx, args...)
	return strings.TrimSuffix(string(out), "\n"), err
}

// succeeds runs a call that answers no with status 1.
func (r *Repo) succeeds(ctx context.Context, args ...string) (bool, error) {
	err := r.command(args...).Run(ctx)
	if run.Exited(err, 1) {
		return false, nil
	}
	return err == nil, err
}

// records splits output in which each record ends with terminator.
func records(out []byte, terminator string) []string {
	if len(out) == 0 {
		return nil
	}
	return strings.Split(strings.TrimSuffix(string(out), terminator), terminator)
}

// parseIDs reads ids with white space between them.
func parseIDs(text string) (ids []ID) {
	for id := range strings.FieldsSeq(text) {
		ids = append(ids, ID(id))
	}
	return ids
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func unexpected(command, record string) error {
	return fmt.Errorf("git %s printed something unexpected: %q", command, record)
}
