package status

import (
	"path/filepath"
	"slices"
	"testing"
)

func TestWorkersAndSessionsGoToTheInnermostWorktree(t *testing.T) {
	app := filepath.FromSlash("/nowhere/app")
	inner := filepath.Join(app, "trees", "7")
	r := Join(
		[]Worktree{{Path: app}, {Path: inner}},
		[]Worker{
			{ID: "app-7", Folder: inner, NeedsInput: true, Question: "Run it?"},
			{ID: "login"}, {ID: "scratch"},
			{ID: "other-1", Folder: app + "-other", NeedsInput: true},
		},
		[]Session{
			{Ref: "seven", Worker: "app-7", Folder: filepath.Join(inner, "src"), NeedsInput: true},
			{Ref: "login", Worker: "login", Folder: app},
			{Ref: "headless", Folder: app, NeedsInput: true},
			{Ref: "elsewhere", Folder: app + "-other", NeedsInput: true},
		},
	)
	var got []string
	for _, w := range r.Worktrees {
		for _, worker := range w.Workers {
			got = append(got, filepath.Base(w.Path)+" worker "+worker.ID)
		}
		for _, session := range w.Sessions {
			got = append(got, filepath.Base(w.Path)+" session "+session.Ref)
		}
	}
	want := []string{"app worker login", "app session login", "app session headless", "7 worker app-7", "7 session seven"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if want := []Worker{{ID: "scratch"}}; !slices.Equal(r.OtherWorkers, want) {
		t.Errorf("other workers: got %v, want %v", r.OtherWorkers, want)
	}
	if want := []Wait{{"app-7", "seven", "Run it?"}, {"", "headless", ""}}; !slices.Equal(r.Waiting, want) {
		t.Errorf("waiting: got %v, want %v", r.Waiting, want)
	}
}
