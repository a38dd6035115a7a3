package git_test

import (
	"os"
	"path/filepath"
	"testing"

	"devtool/internal/git"
	"devtool/internal/git/gittest"
)

// openWithWorkTree opens a repository as `git --git-dir=gitDir --work-tree=root` does.
func openWithWorkTree(t *testing.T, gitDir, root string) *git.Repo {
	t.Helper()
	t.Setenv("GIT_DIR", gitDir)
	t.Setenv("GIT_WORK_TREE", root)
	t.Chdir(root)
	repo, err := git.Open(t.Context(), ".")
	if err != nil {
		t.Fatal(err)
	}
	return repo
}

func wantOwnWorktree(t *testing.T, repo *git.Repo, want bool) {
	t.Helper()
	got, err := repo.IsOwnWorktree(t.Context())
	if err != nil || got != want {
		t.Errorf("IsOwnWorktree in %s = %v, %v; want %v", repo.Root, got, err, want)
	}
}

func adopt(t *testing.T, repo *git.Repo) {
	t.Helper()
	if err := repo.AdoptWorktree(t.Context()); err != nil {
		t.Fatal(err)
	}
}

func TestAnExportIsNeverTheClonesOwnWorktree(t *testing.T) {
	for name, args := range map[string][]string{"plain": nil, "separate": {"--separate-git-dir=../store.git"}} {
		t.Run(name, func(t *testing.T) {
			s := gittest.New(t, args...)
			s.Commit("first")
			adopt(t, s.Repo)
			wantOwnWorktree(t, s.Repo, true)

			s.Git("worktree", "add", "-q", "../linked")
			linked, err := git.OpenAt(t.Context(), filepath.Join(s.Root, "../linked"))
			if err != nil {
				t.Fatal(err)
			}
			wantOwnWorktree(t, linked, true)
			wantOwnWorktree(t, openWithWorkTree(t, linked.GitDir, t.TempDir()), false)

			export := openWithWorkTree(t, s.GitDir, t.TempDir())
			adopt(t, export)
			wantOwnWorktree(t, export, false)
		})
	}
}

func TestCoreWorktreeNamesAnOwnWorktree(t *testing.T) {
	s := gittest.New(t)
	elsewhere := t.TempDir()
	s.Git("config", "core.worktree", elsewhere)
	wantOwnWorktree(t, openWithWorkTree(t, s.GitDir, elsewhere), true)
}

func TestABareRepositoryAdoptsOneWorktreeUntilThatIsGone(t *testing.T) {
	s := gittest.New(t, "--bare")
	wantOwnWorktree(t, s.Repo, false)

	first := openWithWorkTree(t, s.GitDir, t.TempDir())
	wantOwnWorktree(t, first, false)
	adopt(t, first)
	wantOwnWorktree(t, first, true)

	second := openWithWorkTree(t, s.GitDir, t.TempDir())
	adopt(t, second)
	wantOwnWorktree(t, second, false)

	if err := os.Remove(first.Root); err != nil {
		t.Fatal(err)
	}
	adopt(t, second)
	wantOwnWorktree(t, second, true)
}
