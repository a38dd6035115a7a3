package git_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"testing"

	"devtool/internal/git"
	"devtool/internal/git/gittest"
)

func TestCompareCountsAsGitDoes(t *testing.T) {
	repo, random := gittest.New(t), rand.New(rand.NewPCG(1, 2))
	commits := []git.ID{repo.Commit("root")}
	for i := range 24 {
		args := []string{"commit-tree", "HEAD^{tree}", "-m", strconv.Itoa(i)}
		for range 1 + random.IntN(2) {
			if i != 18 { // a second root, after which nothing is shared by all
				args = append(args, "-p", string(commits[max(0, len(commits)-1-random.IntN(5))]))
			}
		}
		commits = append(commits, git.ID(repo.Git(args...)))
	}
	for _, tips := range [][]git.ID{commits, commits[12:18]} {
		trunk := tips[len(tips)-2]
		compared, err := repo.Compare(t.Context(), trunk, tips)
		if err != nil {
			t.Fatal(err)
		}
		for _, tip := range tips {
			want := repo.Git("rev-list", "--left-right", "--count", string(tip+"..."+trunk))
			if got := fmt.Sprintf("%d\t%d", compared[tip].Ahead, compared[tip].Behind); got != want {
				t.Errorf("%s: got %q, want %q", tip.Short(), got, want)
			}
		}
	}
}

func TestCommittedOnTellsWorkFromFollowing(t *testing.T) {
	repo := gittest.New(t, "--object-format=sha256")
	repo.Commit("first")
	repo.Git("branch", "work")
	repo.Commit("second")
	repo.Git("switch", "-q", "work")
	for _, step := range []struct {
		args []string
		want bool
	}{
		{[]string{"rebase", "main"}, false},
		{[]string{"commit", "--allow-empty", "-m", "dropped"}, true},
		{[]string{"reset", "--hard", "main~"}, false},
		{[]string{"commit", "--allow-empty", "-m", "kept"}, true},
		{[]string{"rebase", "main"}, true},
	} {
		repo.Git(step.args...)
		if got, err := repo.CommittedOn(t.Context(), "work"); got != step.want || err != nil {
			t.Errorf("after %q: got %v, %v", step.args, got, err)
		}
	}
}
