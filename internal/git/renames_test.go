package git_test

import (
	"slices"
	"testing"

	"devtool/internal/git/gittest"
)

func TestEarlierNamesEndWhereTheFileWasAdded(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("first", "another file once had this name\n")
	repo.Commit("add")
	repo.Git("mv", "first", "unrelated")
	repo.Commit("move away")
	repo.Write("first", "one\ntwo\nthree\n")
	repo.Commit("add again")
	repo.Git("mv", "first", "second name")
	repo.Commit("rename")
	repo.Write("second name", "one\ntwo\nthree\nfour\n")
	repo.Commit("edit")
	repo.Git("mv", "second name", "third")
	repo.Commit("rename again")
	var names []string
	for name, err := range repo.EarlierNames(t.Context(), "third") {
		if err != nil {
			t.Fatal(err)
		}
		names = append(names, name)
	}
	if !slices.Equal(names, []string{"second name", "first"}) {
		t.Errorf("got %q", names)
	}
}
