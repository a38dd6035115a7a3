package release_test

import (
	"testing"

	"devtool/internal/git/gittest"
	"devtool/release"
)

func TestGatesThatLackWhatTheyNeedAreNotChecked(t *testing.T) {
	repo := gittest.New(t)
	repo.Write("VERSION", "1.0.0\n")
	repo.Commit("first")
	repo.Git("tag", "v1.0.0")
	repo.Write("VERSION", "1.1.0\n")
	repo.Commit("second")
	options := release.Options{Only: []string{"secrets", "removals", "blockers"}, Offline: true, Issues: &release.Export{}}
	result, err := release.CheckDir(t.Context(), repo.Root, options)
	if err != nil || result.Count(release.Error) != len(options.Only) {
		t.Fatalf("got %v, %v", result.Gates, err)
	}
}

func TestNoRepositoryIsAnError(t *testing.T) {
	gittest.Isolate(t)
	if _, err := release.CheckDir(t.Context(), t.TempDir(), release.Options{}); err == nil {
		t.Error("CheckDir passed")
	}
	if _, err := release.Check(t.Context(), nil, nil, release.Options{}); err == nil {
		t.Error("Check passed")
	}
	if _, err := release.OpenChecklist(t.Context(), nil, nil, release.Target{}, ""); err == nil {
		t.Error("OpenChecklist passed")
	}
}
