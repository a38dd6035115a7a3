package pane

import (
	"context"
	"os"
	"testing"

	"devtool/internal/tmux"
)

func TestTargetsResolveInOrderAndExactly(t *testing.T) {
	r := newRig(t)
	r.tmux.Run("set-option", "-g", "base-index", "1")
	r.spawn("bd-42")                                               // %1
	r.split("bd-42")                                               // %2
	r.tmux.Run("new-session", "-d", "-s", "billing", "-n", "OMNI") // %3
	r.tmux.Run("new-window", "-t", "billing:", "-n", "v1.2")       // %4
	r.tmux.Run("split-window", "-t", "%4")                         // %5
	r.tmux.Run("new-session", "-d", "-s", "bd-42", "-n", "logs")   // %6
	r.tmux.Run("new-session", "-d", "-s", "zoë", "-t", "genie")    // shares its windows
	for name, want := range map[string]struct {
		pane string
		via  Via
	}{
		"%2": {"%2", ViaRaw}, "bd-42": {"%1", ViaWorker}, "bd-42:0": {"%1", ViaWorker}, "bd-42:1": {"%2", ViaWorker},
		"bd-42:logs": {"%6", ViaWindow}, "billing:OMNI": {"%3", ViaWindow}, "billing:1": {"%3", ViaWindow},
		"billing:v1.2": {"%5", ViaWindow}, "billing": {"%5", ViaSession}, "genie": {"%0", ViaSession}, "zoë:bd-42": {"%1", ViaWindow},
	} {
		got, err := r.Resolve(t.Context(), name)
		if r.must(err); got.Pane.ID != want.pane || got.Via != want.via {
			t.Errorf("%s: got %s via %s", name, got, got.Via)
		}
	}
	for name, words := range map[string][]string{
		"bill": {"Did you mean billing?", "'term workers'"}, "bill*": nil, "=billing": nil, "$0": nil, "@0": nil, ":": nil, "%99": nil,
		"bd-4": {"bd-42"}, "BD-42": {"bd-42"}, "OMNI": {"billing:OMNI"}, "billing:": nil, "billing:0": nil, "billing:1.0": nil,
		"billing:OM": {"billing:1 (OMNI), billing:2 (v1.2)"}, "bd-42:7": {"Valid: bd-42:0, bd-42:1."}, "bd-42:-1": {"Valid"},
	} {
		_, err := r.Resolve(t.Context(), name)
		r.refused(err, ErrUnknown, words...)
	}
	if _, err := r.Resolve(t.Context(), ""); err == nil {
		t.Error("an empty target named a pane")
	}
}

func TestAnAmbiguousWindowListsItsCandidates(t *testing.T) {
	r := newRig(t)
	for _, name := range []string{"twin", "twin", "1"} {
		r.tmux.Run("new-window", "-d", "-t", "genie:", "-n", name)
	}
	_, err := r.Resolve(t.Context(), "genie:twin")
	r.refused(err, ErrAmbiguous, "%1 (genie:1", "%2 (genie:2")
	_, err = r.Resolve(t.Context(), "genie:1")
	r.refused(err, ErrAmbiguous, "%1", "%3")
}

func TestATaskNumberAddressesItsWorkerWithinItsRepository(t *testing.T) {
	r := newRig(t)
	for _, repo := range []string{"api", "web"} {
		_, err := r.Spawn(t.Context(), Spec{ID: repo + "-123", Session: "genie", Labels: Labels{TaskID: "123", RepoPath: "/src/" + repo}, Launch: tmux.Launch{Dir: t.TempDir()}})
		r.must(err)
	}
	here := "/src/web"
	r.RepoPath = func(context.Context) (string, error) { return here, nil }
	if got := r.split("123"); got.Name != "web-123:1" || r.target("123:1").Pane.ID != got.Pane.ID {
		t.Errorf("got %s", got)
	}
	here = ""
	_, err := r.Find(t.Context(), "123")
	r.refused(err, ErrUnknown, "api-123")
}

func TestAfterARestartNothingReachesThePaneThatHasTheId(t *testing.T) {
	r := newRig(t)
	old := r.spawn("old")
	raw := r.target(old.Pane.ID)
	r.tmux.Stop()
	r.refused(r.say("old", "x"), ErrStale, "is dead. Run 'term kill old' to clean up.", "no tmux server is running")

	r.tmux.Session("genie")
	if got := r.recorder("new", ""); got.Pane.ID != old.Pane.ID {
		t.Fatalf("the id was not reused: %s", got)
	}
	for _, target := range []*Target{r.target("old"), raw} {
		_, read := target.Read(t.Context(), Selection{})
		_, split := target.Split(t.Context(), true, "")
		_, exec := target.Exec(t.Context(), Exec{Command: "true"})
		_, answer := target.Answer(t.Context(), "", true)
		_, register := r.Register(t.Context(), "other", target, Labels{})
		for _, err := range []error{
			read, split, exec, answer, register,
			target.Send(t.Context(), Message{Text: []byte("x")}), target.Send(t.Context(), Message{Keys: []string{"x"}}),
		} {
			r.refused(err, ErrStale, "Another pane has that id now")
		}
	}
	if removal, err := r.Kill(t.Context(), "old", nil); err != nil || len(removal.Close) > 0 {
		t.Errorf("got %+v, %v", removal, err)
	}
	r.untouched("new")
}

func TestADeadSplitIsDroppedAndTheOthersKeepTheirAddresses(t *testing.T) {
	r := newRig(t)
	r.spawn("w")
	first, second, third := r.split("w"), r.split("w"), r.split("w:1")
	r.tmux.Run("kill-pane", "-t", first.Pane.ID, ";", "kill-pane", "-t", third.Pane.ID)

	before := r.file("workers.json")
	_, err := r.Resolve(t.Context(), "w:1")
	if r.refused(err, ErrStale); r.file("workers.json") != before {
		t.Error("resolving changed the registry")
	}
	r.refused(r.say("w:1", "x"), ErrStale, "Worker w:1: pane %2 is dead.")
	r.refused(r.say("w:1", "x"), ErrUnknown, "Valid: w:0, w:2, w:3.")
	_, err = r.List(t.Context())
	r.must(err)
	r.refused(r.say("w:3", "x"), ErrUnknown, "Valid: w:0, w:2.")
	if got := r.target("w:2"); got.Pane.ID != second.Pane.ID {
		t.Errorf("w:2 is %s", got)
	}
	if got := r.split("w"); got.Name != "w:4" {
		t.Errorf("the address %s was given out again", got.Name)
	}
}

func TestAServerThatCannotBeReachedDropsNothing(t *testing.T) {
	r := newRig(t)
	r.spawn("w")
	r.split("w")
	r.must(os.Rename(r.tmux.Socket, r.tmux.Socket+".away"))
	r.refused(r.say("w:1", "x"), ErrStale)
	listings, err := r.List(t.Context())
	r.must(os.Rename(r.tmux.Socket+".away", r.tmux.Socket))
	if r.must(err); listings[0].Activity != Orphaned {
		t.Errorf("got %s", listings[0].Activity)
	}
	r.must(r.say("w:1", "true"))
}
