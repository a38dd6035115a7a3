package worktree

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"devtool/internal/git"
	"devtool/internal/git/gittest"
)

func openScratch(t *testing.T, options Options) (*gittest.Scratch, *Project) {
	t.Helper()
	s := gittest.New(t)
	s.Write("README", "hello\n")
	s.Commit("first")
	project, err := Open(t.Context(), s.Root, options)
	if err != nil {
		t.Fatal(err)
	}
	return s, project
}

func TestZeroOptionsCreateListAndRemoveByAPathFromTheOpenedFolder(t *testing.T) {
	s, project := openScratch(t, Options{})
	w, err := project.Create(t.Context(), CreateOptions{Target: "topic"})
	if err != nil {
		t.Fatal(err)
	}
	listings, err := project.List(t.Context())
	if err != nil || len(listings) != 2 || listings[1].Path != w.Path {
		t.Fatalf("listed %+v, %v", listings, err)
	}
	relative, err := filepath.Rel(s.Root, w.Path)
	if err != nil {
		t.Fatal(err)
	}
	if err := project.Remove(t.Context(), []string{relative}, false, nil); err != nil || exists(w.Path) {
		t.Errorf("%s was not removed: %v", relative, err)
	}
}

func TestEachWaitEndsBeforeItsStepIsReported(t *testing.T) {
	var got []string
	_, project := openScratch(t, Options{Events: func(e Event) {
		got = append(got, strings.TrimPrefix(fmt.Sprintf("%T", e), "worktree."))
	}})
	if _, err := project.Create(t.Context(), CreateOptions{Target: "topic"}); err != nil {
		t.Fatal(err)
	}
	if err := project.Remove(t.Context(), []string{"topic"}, false, nil); err != nil {
		t.Fatal(err)
	}
	if want := strings.Fields("Busy Idle StepDone Busy Idle StepDone Removing"); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnUnknownLaunchModeIsRefused(t *testing.T) {
	_, project := openScratch(t, Options{})
	if _, err := project.Launcher(LaunchOptions{Mode: "browser"}); err == nil {
		t.Error("it was taken")
	}
}

func TestWhichBranchGoesWithItsWorktree(t *testing.T) {
	on := func(branch string, head git.ID) git.Worktree { return git.Worktree{Branch: branch, Head: head} }
	ours := record{Branch: "topic", Start: "a"}
	for name, c := range map[string]struct {
		entry        entry
		merged, want bool
	}{
		"never committed on":    {entry{Worktree: on("topic", "a"), record: ours}, false, true},
		"not merged":            {entry{Worktree: on("topic", "b"), record: ours}, false, false},
		"merged":                {entry{Worktree: on("topic", "b"), record: ours}, true, true},
		"an issue's, merged":    {entry{Worktree: on("12-fix", "b"), issue: 12}, true, true},
		"long-lived, merged":    {entry{Worktree: on("develop", "b")}, true, false},
		"switched to another":   {entry{Worktree: on("other", "a"), record: ours}, true, false},
		"the default branch":    {entry{Worktree: on("main", "a"), record: record{Start: "a"}}, true, false},
		"detached from its own": {entry{Worktree: on("", "a"), record: ours}, true, false},
	} {
		if got := c.entry.branchCanGo("main", c.merged); got != c.want {
			t.Errorf("%s: got %v", name, got)
		}
	}
}
