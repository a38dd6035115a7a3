package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"devtool/internal/relay"
	"devtool/internal/relay/relaytest"
	"devtool/internal/store"
)

func withStandIns(env *testscript.Env) error {
	env.Vars = append(env.Vars, relaytest.Variables(env.Getenv("HOME"))...)
	if err := relaytest.Install(env.Getenv("HOME")); err != nil {
		return err
	}
	return withTmux(env)
}

// backdate sets a file's time: `backdate 192h FILE`.
func backdate(ts *testscript.TestScript, _ bool, args []string) {
	age, err := time.ParseDuration(args[0])
	ts.Check(err)
	ts.Check(os.Chtimes(ts.MkAbs(args[1]), time.Time{}, time.Now().Add(-age)))
}

func TestAgent(t *testing.T) {
	runScripts(t, "agent", withStandIns, scriptCommands{"until": untilOutput, "backdate": backdate})
}

func TestAgentsStartedTogetherAreNotMixedUp(t *testing.T) {
	for name, test := range map[string]struct {
		runtime string
		hooked  []string
	}{"preset id": {"claude", nil}, "by its hook": {"codex", []string{"codex"}}, "by its files": {"codex", nil}} {
		t.Run(name, func(t *testing.T) {
			w := newAgentWorld(t, test.hooked...)
			var starts sync.WaitGroup
			for i := range 3 {
				starts.Go(func() { w.Try("agent", "new", test.runtime, "--label", fmt.Sprint("s", i), "the same prompt") })
			}
			starts.Wait()
			for i := range 3 {
				text := fmt.Sprint("for s", i)
				w.eventually("the agents", func() bool { return len(w.Records(relaytest.Started)) == 3 })
				w.route(fmt.Sprintf("@s%d %s", i, text), relay.Delivered)
				if row := w.session(w.Saw(relaytest.Typed, text).Session); row.Ref != fmt.Sprint("s", i) {
					t.Errorf("the agent in the pane of s%d is listed as %+v", i, row)
				}
			}
		})
	}
}

func TestAgentHookDoesNotTakeAnInheritedPaneForItsOwn(t *testing.T) {
	w := newAgentWorld(t, "claude", "codex")
	owner := w.start("claude", "owner")
	// As from an editor that was started in that pane.
	w.Env = append(w.Env, "TMUX="+w.Tmux.Socket+",1,0", "TMUX_PANE="+owner.PaneID)
	w.Must(w.Command(filepath.Join(w.Home, "bin", "codex"), "exec", "elsewhere").Run(t.Context()))
	if guest := w.session(w.Saw(relaytest.Headless, "elsewhere").Session); guest.PaneID != "" || !guest.AwaitsInput {
		t.Errorf("got %+v", guest)
	}
	w.Env = w.Env[:1]
	w.route("@owner nest", relay.Delivered)
	w.route("@owner still yours", relay.Delivered)
	if nested := w.session(w.Saw(relaytest.Headless, "nested").Session); nested.PaneID != "" || !nested.AwaitsInput {
		t.Errorf("got %+v", nested)
	}
}

func TestAgentThatStartsAnotherSessionHandsItThePane(t *testing.T) {
	w := newAgentWorld(t, "claude")
	pane, old := w.startInShell("claude", "before")
	w.Run("pane", "register", "desk", pane)
	w.route("@desk clear", relay.Delivered)
	w.eventually("the new session", func() bool { return len(w.sessions()) == 2 && w.sessions()[0].AwaitsInput })
	w.route("@"+old+" for the old one", relay.Resumed)
	w.route("@desk for the new one", relay.Delivered)
	w.sawOnly(relaytest.Typed, "clear", "for the new one")
}

func TestAgentHookGivesUpOnALockAndStillQueuesItsNotice(t *testing.T) {
	w := newAgentWorld(t)
	unlock, err := store.Lock(context.Background(), w.State("agent/sessions.json.lock"))
	w.Must(err)
	defer unlock()
	out := w.Run("agent", "hook", `{"type":"agent-turn-complete","thread-id":"t1","last-assistant-message":"done"}`)
	if !strings.Contains(out, "cannot lock") || w.status().Queue.ToChat != 1 {
		t.Errorf("got %s", out)
	}
}
