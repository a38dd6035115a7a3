package git_test

import (
	"slices"
	"testing"

	"devtool/internal/git"
	"devtool/internal/git/gittest"
)

func TestLogListsARangeOldestFirst(t *testing.T) {
	s := gittest.New(t)
	first, second, third := s.Commit("first"), s.Commit("second\n\ncommit body\n"), s.Commit("third")
	commits, err := s.Log(t.Context(), first, third)
	if err != nil || len(commits) != 2 {
		t.Fatalf("got %v, %v", commits, err)
	}
	if c := commits[0]; c.ID != second || c.Subject != "second" || c.Body != "commit body\n" || !slices.Equal(c.Parents, []git.ID{first}) {
		t.Errorf("got %+v", c)
	}
}

func TestPatchIDsRecogniseASquashAndARevert(t *testing.T) {
	s := gittest.New(t)
	s.Write("a", "1\n")
	base := s.Commit("base")
	s.Write("a", "2\n")
	s.Commit("half")
	s.Write("b", "new\n")
	tip := s.Commit("other half")
	s.Git("reset", "-q", "--soft", string(base))
	squash := s.Commit("both")
	s.Git("revert", "--no-edit", "HEAD")
	revert, empty := git.ID(s.Git("rev-parse", "HEAD")), s.Commit("nothing")

	ids, err := s.PatchIDs(t.Context(), []git.Patch{{From: base, To: tip}, {To: squash}, {To: revert}, {To: empty}})
	if err != nil || len(ids) != 3 || ids[tip] != ids[squash] || ids[revert] == ids[squash] {
		t.Fatalf("got %v, %v", ids, err)
	}
	inverse, err := s.InversePatchIDs(t.Context(), []git.Patch{{To: squash}})
	if err != nil || inverse[squash] != ids[revert] {
		t.Fatalf("the inverse is %v, %v; the revert is %v", inverse, err, ids[revert])
	}
}
