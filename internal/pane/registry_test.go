package pane

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"devtool/internal/tmux"
	"devtool/internal/tmux/tmuxtest"
)

// termsFile is a registry as term writes it, for a worker that starts now.
func termsFile() string { return strings.ReplaceAll(termsShape, "NOW", timestamp(time.Now())) }

const longAgo = "2026-02-08T10:00:00.000Z"

const termsShape = `{"workers": {"bd-42": {"id": "bd-42", "paneId": "%0", "session": "genie", "worktree": null,
  "taskId": "bd-42", "startedAt": "NOW", "state": "idle",
  "lastStateChange": "NOW", "repoPath": "/repo", "subPanes": ["%1", "%2"],
  "custom": {"big": 12345678901234567890}}},
 "lastUpdated": "NOW", "theirs": [1, 2]}`

func (r *rig) writeRegistry(content string) {
	r.t.Helper()
	r.must(os.WriteFile(r.Registry.Path, []byte(content), 0o600))
}

func TestTermsFileWorksAndKeepsItsFields(t *testing.T) {
	r := newRig(t)
	r.tmux.Run("split-window", "-t", "%0", ";", "split-window", "-t", "%0", ";", "kill-pane", "-t", "%1")
	theirs := termsFile()
	r.writeRegistry(theirs)
	if got, err := r.Resolve(t.Context(), "bd-42:2"); err != nil || got.Pane.ID != "%2" || r.file("workers.json") != theirs {
		t.Fatalf("got %v, %v", got, err)
	}
	r.refused(r.say("bd-42:1", "true"), ErrStale)
	r.must(r.say("bd-42:2", "true"))
	if got := r.split("bd-42"); got.Name != "bd-42:3" {
		t.Errorf("got %s", got)
	}
	stored := squash(r.file("workers.json"))
	for _, want := range []string{`"custom":{"big":12345678901234567890}`, `"theirs":[1,2]`, `"worktree":null`, `"state":"idle"`, `"subPanes":["%2","%3"]`} {
		if !strings.Contains(stored, squash(want)) {
			t.Errorf("%s is missing from %s", want, stored)
		}
	}
}

func TestARecordOfTermsIsNotBelievedInAnotherSession(t *testing.T) {
	r := newRig(t)
	r.writeRegistry(strings.Replace(termsFile(), `"genie"`, `"elsewhere"`, 1))
	r.refused(r.say("bd-42", "true"), ErrStale)
	r.refused(r.say("bd-42:1", "true"), ErrStale)
	if !strings.Contains(r.file("workers.json"), `"%1"`) {
		t.Error("a split was dropped on the word of what may be another server")
	}
}

// restart gives the id %0 to a new pane, in a session of the same name.
func (r *rig) restart() {
	r.tmux.Stop()
	time.Sleep(20 * time.Millisecond) // files are dated by a coarse clock
	r.tmux.Session("genie")
}

func TestARecordThatTermCarriedPastARestartIsNotBelieved(t *testing.T) {
	r := newRig(t)
	theirs := strings.Replace(termsShape, "NOW", longAgo, 2) // all but lastUpdated
	theirs = strings.Replace(theirs, "NOW", timestamp(time.Now().Add(time.Millisecond)), 1)
	r.writeRegistry(theirs)
	r.refused(r.say("bd-42", "true"), ErrStale, "'term kill bd-42'", "'term register bd-42 %0'")
	if listings, err := r.List(t.Context()); err != nil || listings[0].Activity != Orphaned {
		t.Errorf("got %+v, %v", listings, err)
	}
	if removal, err := r.Kill(t.Context(), "bd-42", nil); err != nil || len(removal.Close) > 0 {
		t.Fatalf("got %+v, %v", removal, err)
	}

	r.writeRegistry(theirs)
	_, err := r.Register(t.Context(), "bd-42", r.target("%0"), Labels{})
	r.must(err)
	r.must(r.say("bd-42", "true"))
	if w := r.target("bd-42").Worker; w.RepoPath != "/repo" || w.fields["custom"] == nil {
		t.Errorf("registering lost fields: %+v", w)
	}
}

func TestAnOldRecordThatWasEditedIsBelievedButNotForClosing(t *testing.T) {
	r := newRig(t)
	edited := strings.ReplaceAll(termsShape, "NOW", longAgo)
	r.writeRegistry(edited)
	if removal, err := r.Kill(t.Context(), "bd-42", nil); err != nil || len(removal.Close) > 0 {
		t.Fatalf("got %+v, %v", removal, err)
	}

	r.writeRegistry(edited)
	r.spawn("other") // which sets lastUpdated
	r.must(r.say("bd-42", "true"))
	if removal, err := r.Kill(t.Context(), "bd-42", nil); err != nil || len(removal.Close) != 1 {
		t.Fatalf("got %+v, %v", removal, err)
	}
}

func TestARecordWithoutAStartIsAsOldAsItsFile(t *testing.T) {
	r := newRig(t)
	r.writeRegistry(`{"workers": {"bd-42": {"paneId": "%0", "session": "genie"}}}`)
	_, err := r.Resolve(t.Context(), "bd-42")
	r.must(err)
	r.restart()
	r.refused(r.say("bd-42", "true"), ErrStale)
	r.spawn("other") // which makes the file newer than the server
	r.refused(r.say("bd-42", "true"), ErrStale)
}

func TestParallelRegistrationsLoseNone(t *testing.T) {
	r := newRig(t)
	var group sync.WaitGroup
	for i := range 50 {
		group.Go(func() {
			target, err := r.Find(t.Context(), "%0")
			if err == nil {
				_, err = r.Register(t.Context(), fmt.Sprint("w", i), target, Labels{})
			}
			if err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	listings, err := r.List(t.Context())
	if r.must(err); len(listings) != 50 {
		t.Fatalf("%d are left", len(listings))
	}
	for _, l := range listings {
		if l.Activity == Orphaned {
			t.Errorf("%s is orphaned", l.ID)
		}
	}
}

func TestOfParallelSpawnsOfOneNameOneStarts(t *testing.T) {
	r := newRig(t)
	var started atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			if _, err := r.Spawn(t.Context(), Spec{ID: "w", Session: "new.one", Launch: tmux.Launch{Dir: t.TempDir()}}); err == nil {
				started.Add(1)
			}
		})
	}
	group.Wait()
	if panes := r.tmux.Run("list-panes", "-s", "-t", "new_one", "-F", "#D"); started.Load() != 1 || panes != "%1" {
		t.Errorf("%d started, with panes %q", started.Load(), panes)
	}
}

func TestANameIsTakenOnlyWhileItsWorkerRuns(t *testing.T) {
	r := newRig(t)
	w := r.spawn("w")
	r.split("w")
	if again, err := r.Register(t.Context(), "w", r.target(w.Pane.ID), Labels{}); err != nil || len(again.Worker.Panes) != 2 {
		t.Errorf("registering again: got %v, %v", again, err)
	}
	_, err := r.Register(t.Context(), "w", r.target("%0"), Labels{})
	r.refused(err, ErrExists, "'term kill w'")
	r.tmux.Run("kill-window", "-t", w.Pane.ID)
	r.spawn("w")
	for _, id := range []string{"", "%1", "a:1", "-x", " w", "a\nb"} {
		if _, err := r.Spawn(t.Context(), Spec{ID: id, Launch: tmux.Launch{Dir: t.TempDir()}}); err == nil {
			t.Errorf("%q named a worker", id)
		}
	}
}

func TestKillLeavesAPaneThatAnotherWorkerHas(t *testing.T) {
	r := newRig(t)
	r.spawn("a")
	_, err := r.Register(t.Context(), "b", r.split("a"), Labels{})
	r.must(err)
	removal, err := r.Kill(t.Context(), "a", nil)
	if r.must(err); len(removal.Close) != 1 || len(removal.Shared) != 1 {
		t.Errorf("got %+v", removal)
	}
	r.must(r.say("b", "true"))
}

func TestKillingTheLastPaneOfAServerSucceeds(t *testing.T) {
	r := newRig(t)
	_, err := r.Register(t.Context(), "w", r.target("genie"), Labels{})
	r.must(err)
	_, err = r.Kill(t.Context(), "w", nil)
	r.must(err)
	_, err = r.Find(t.Context(), "w")
	r.refused(err, ErrUnknown)
}

func TestAWorkerRemembersItsServer(t *testing.T) {
	r := newRig(t)
	r.recorder("w", "")
	other := tmuxtest.New(t)
	other.Session("genie")
	r.Server.Socket = other.Socket
	r.must(r.say("w", "hello"))
	r.received("w", "hello\r")
}

func TestADamagedRegistryIsNamedAndKept(t *testing.T) {
	r := newRig(t)
	for _, content := range []string{"", `{"workers": {`, `[]`, `{"workers": []}`, `{"workers": {"w": {"paneId": 7}}}`, `{"version": 2}`} {
		r.writeRegistry(content)
		_, spawn := r.Spawn(t.Context(), Spec{ID: "new", Session: "genie", Launch: tmux.Launch{Dir: t.TempDir()}})
		_, list := r.List(t.Context())
		for _, err := range []error{spawn, list, r.say("w", "x")} {
			if err == nil || !strings.Contains(err.Error(), r.Registry.Path) || r.file("workers.json") != content {
				t.Errorf("%q: got %v", content, err)
			}
		}
	}
	if panes := r.tmux.Run("list-panes", "-a", "-F", "#D"); panes != "%0" {
		t.Errorf("panes without a record were left: %q", panes)
	}
}

func TestAnotherToolsFieldLivesBesideTheWorkers(t *testing.T) {
	r := newRig(t)
	r.must(UpdateField(t.Context(), r.Registry, "choice", func(*string) (*string, error) { return new("kept"), nil }))
	r.spawn("w")
	if got, err := Field[string](r.Registry, "choice"); err != nil || *got != "kept" {
		t.Fatalf("got %v, %v", got, err)
	}
	r.must(UpdateField(t.Context(), r.Registry, "choice", func(*string) (*string, error) { return nil, nil }))
	if strings.Contains(r.file("workers.json"), "choice") {
		t.Error("the field is still there")
	}
	r.must(r.say("w", "true"))
}

func FuzzWorkerRecord(f *testing.F) {
	f.Add(`{"paneId": "%1", "subPanes": ["%2", "%3"], "devtoolPanes": [{"index": 4, "paneId": "%3", "mark": "m"}]}`)
	f.Add(`null`)
	f.Fuzz(func(t *testing.T, data string) {
		w, err := decodeWorker("w", json.RawMessage(data))
		if err != nil {
			return
		}
		stored, err := w.encode()
		if err != nil {
			t.Fatal(err)
		}
		if again, err := decodeWorker("w", stored); err != nil || !slices.Equal(again.Panes, w.Panes) {
			t.Errorf("%s came back from %s otherwise: %v", data, stored, err)
		}
	})
}
