package status

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"devtool/internal/pane"
)

func TestWorkersAndSessionsGoToTheInnermostWorktree(t *testing.T) {
	app := filepath.FromSlash("/nowhere/app")
	inner := filepath.Join(app, "trees", "7")
	since := func(minute int) Progress {
		return Progress{WaitingFor: pane.NeedsReply, WaitingSince: time.Date(2026, 1, 1, 0, minute, 0, 0, time.UTC)}
	}
	worktrees := []Worktree{{Path: app}, {Path: inner}}
	workers := []Worker{
		{ID: "app-7", Folder: inner, Session: "seven", Progress: since(2), Question: "Run it?"},
		{ID: "login", Folder: app, Session: "login"},
		{ID: "scratch"},
		{ID: "other-1", Folder: app + "-other", Progress: since(0)},
	}
	sessions := []Session{
		{Ref: "seven", Worker: "app-7", Folder: filepath.Join(inner, "src"), Progress: since(2)},
		{Ref: "headless", Folder: app, Progress: since(1)},
		{Ref: "login", Worker: "login", Folder: app},
		{Ref: "elsewhere", Folder: app + "-other", Progress: since(3)},
	}
	inWorktrees := []string{"app: login/login", "app: /headless", "7: app-7/seven"}
	for scope, want := range map[Scope][]string{
		OneRepository: {"other: scratch/", "waiting: /headless", "waiting: app-7/seven"},
		AllRepositories: {
			"other: scratch/", "other: other-1/", "other: /elsewhere",
			"waiting: other-1/", "waiting: /headless", "waiting: app-7/seven", "waiting: /elsewhere",
		},
	} {
		got := lines(Join(worktrees, workers, sessions, scope))
		if want := slices.Concat(inWorktrees, want); !slices.Equal(got, want) {
			t.Errorf("scope %d:\n got %q\nwant %q", scope, got, want)
		}
	}
}

// lines writes each line of a report as "PLACE: WORKER/SESSION".
func lines(r Report) (all []string) {
	add := func(place string, occupants []Occupant) {
		for _, o := range occupants {
			all = append(all, place+": "+o.Worker+"/"+o.Session)
		}
	}
	for _, w := range r.Worktrees {
		add(filepath.Base(w.Path), Occupants(w.Workers, w.Sessions))
	}
	add("other", Occupants(r.OtherWorkers, r.OtherSessions))
	for _, wait := range r.Waiting {
		add("waiting", []Occupant{{Worker: wait.Worker, Session: wait.Session}})
	}
	return all
}
