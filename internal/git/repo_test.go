package git_test

import (
	"errors"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/git"
	"devtool/internal/git/gittest"
)

func TestOpenAgreesFromEveryFolder(t *testing.T) {
	s := gittest.New(t)
	s.Write("sub/file", "x")
	s.Commit("first")
	linked := filepath.Join(filepath.Dir(s.Root), "linked")
	s.Git("worktree", "add", "-q", linked)
	for dir, root := range map[string]string{s.Root: s.Root, s.Root + "/sub": s.Root, linked: linked, s.GitDir: ""} {
		t.Chdir(dir)
		repo, err := git.Open(t.Context(), ".")
		if err != nil {
			t.Fatal(err)
		}
		if main, _ := repo.MainRoot(t.Context()); repo.Root != root || repo.CommonDir != s.GitDir || main != s.Root {
			t.Errorf("from %s: %+v, main worktree %s", dir, repo, main)
		}
	}
}

func TestOpenOutsideARepository(t *testing.T) {
	t.Chdir(gittest.Isolate(t))
	if _, err := git.Open(t.Context(), "."); !errors.Is(err, git.ErrNoRepo) {
		t.Fatalf("got %v", err)
	}
}

func TestObjectsAreReadLooseOrPackedInEitherHash(t *testing.T) {
	big := strings.Repeat("a long line\n", 200_000)
	for _, format := range []string{"sha1", "sha256"} {
		s := gittest.New(t, "--object-format="+format)
		s.Write("big", big)
		s.Commit("packed")
		s.Git("gc", "-q")
		s.Write("small\n.txt", "loose")
		entries, err := s.Tree(t.Context(), s.Commit("loose"))
		if err != nil || len(entries) != 2 || entries[1].Path != "small\n.txt" {
			t.Fatalf("%s: %v, %v", format, entries, err)
		}
		objects := s.Objects(t.Context())
		if _, err := objects.Open(entries[0].ID); err != nil { // left unread on purpose
			t.Fatal(err)
		}
		if _, err := objects.Read(git.ID(strings.Repeat("1", len(entries[0].ID)))); !errors.Is(err, git.ErrNoObject) {
			t.Errorf("%s: absent object gave %v", format, err)
		}
		for i, want := range []string{big, "loose"} {
			if got, err := objects.Read(entries[i].ID); err != nil || string(got) != want {
				t.Errorf("%s: read %d bytes of %q, %v", format, len(got), entries[i].Path, err)
			}
		}
		objects.Close()
	}
}

func TestDefaultBranchPrefersWhatTheRemoteSays(t *testing.T) {
	s := gittest.New(t)
	s.Commit("first")
	if got, err := s.DefaultBranch(t.Context()); err != nil || got.Ref != "refs/heads/main" {
		t.Fatalf("got %+v, %v", got, err)
	}
	s.Git("remote", "add", "origin", "unused")
	s.Git("update-ref", "refs/remotes/origin/next", "HEAD")
	s.Git("symbolic-ref", "refs/remotes/origin/HEAD", "refs/remotes/origin/next")
	if got, err := s.DefaultBranch(t.Context()); err != nil || got != (git.Trunk{Name: "next", Remote: "origin", Ref: "refs/remotes/origin/next"}) {
		t.Fatalf("got %+v, %v", got, err)
	}
}

func TestPathSetReadsGitignorePatterns(t *testing.T) {
	set := git.NewPathSet([]string{"testdata/", "*.md", "!README.md", "./docs/**"})
	for path, want := range map[string]bool{"a/testdata/x": true, "a/b.md": true, "README.md": false, "docs/a/b": true, "a/docs/b": false, "testdata": false} {
		if set.Has(path) != want {
			t.Errorf("Has(%q) = %v", path, !want)
		}
	}
}
