package app

import (
	"path/filepath"
	"testing"

	"devtool/internal/git/gittest"
	"devtool/release"
)

// quiet ignores progress. Any other event is a call through nil, and fails the test.
type quiet struct{ Events }

func (quiet) Progress(func() string) func() { return func() {} }

func TestCheckLooksAtAnotherWorktreeByThePolicyOfTheBase(t *testing.T) {
	repo := gittest.New(t)
	repo.Write(".devtool.toml", "[redact.patterns.codename]\nliteral = \"bluebird\"\n")
	repo.Commit("Start")
	repo.Git("switch", "-qc", "topic")
	repo.Write(".devtool.toml", "")
	repo.Write("plan.txt", "about bluebird\n")
	head := repo.Commit("Name the project")
	repo.Git("switch", "-q", "main")
	worktree := filepath.Join(t.TempDir(), "topic")
	repo.Git("worktree", "add", "-q", worktree, "topic")

	app := Open(Options{Dir: repo.Root, Events: quiet{}})
	result, err := app.Check(t.Context(), CheckOptions{Dir: worktree, Base: "main", Offline: true})
	if err != nil {
		t.Fatal(err)
	}
	if secrets := result.Gates[0]; result.Change.Commit != head || secrets.ID != "secrets" || secrets.Status != release.Fail {
		t.Errorf("got %+v", result)
	}
}
