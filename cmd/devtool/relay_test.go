package main

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"devtool/internal/agent"
	"devtool/internal/relay"
	"devtool/internal/relay/relaytest"
	"devtool/internal/run"
	"devtool/internal/tmux/tmuxtest"
)

func init() { relaytest.StandIn() }

// agentWorld is a machine with stand-in agents, and the steps that tests take on it.
type agentWorld struct {
	*relaytest.World
	t *testing.T
}

// newAgentWorld sets the hook up in the runtimes that are named.
func newAgentWorld(t *testing.T, hooked ...string) agentWorld {
	t.Parallel()
	devtool, err := run.LookPath("devtool") // TestMain has put this binary there
	if err != nil {
		t.Fatal(err)
	}
	w := agentWorld{relaytest.New(t, devtool), t}
	w.Env = []string{"DEVTOOL_RELAY_CONFIRM_TIMEOUT=30s"}
	for _, runtime := range hooked {
		w.Run("agent", "setup", runtime)
	}
	return w
}

// start opens a session in a pane, and waits until its first turn is on disk.
func (w agentWorld) start(runtime, label string) agent.Row {
	w.t.Helper()
	row := relaytest.JSON[agent.Row](w.World, "agent", "new", runtime, "--label", label, "start "+label)
	w.Tmux.WaitFor(row.PaneID, ">")
	row.ID = w.Saw(relaytest.Started, "start "+label).Session
	return row
}

// startInShell has the user type the agent's name at a prompt.
func (w agentWorld) startInShell(command, prompt string) (pane, id string) {
	w.t.Helper()
	pane = w.Shell(strings.ReplaceAll(prompt, " ", "-"))
	w.Tmux.Run("send-keys", "-t", pane, command+" '"+prompt+"'", "Enter")
	id = w.Saw(relaytest.Started, prompt).Session
	w.eventually("the turn to end", func() bool { return w.session(id).AwaitsInput })
	return pane, id
}

func (w agentWorld) eventually(what string, done func() bool) {
	w.t.Helper()
	tmuxtest.Eventually(w.t, what, done)
}

func (w agentWorld) sessions() []agent.Row {
	return relaytest.JSON[struct{ Sessions []agent.Row }](w.World, "agent", "list").Sessions
}

func (w agentWorld) session(id string) agent.Row {
	rows := w.sessions()
	if i := slices.IndexFunc(rows, func(r agent.Row) bool { return r.ID == id }); i >= 0 {
		return rows[i]
	}
	return agent.Row{}
}

func (w agentWorld) killPane(row agent.Row) {
	w.t.Helper()
	w.Tmux.Run("kill-pane", "-t", row.PaneID)
	w.eventually("the pane to go", func() bool { return w.session(row.ID).State == agent.Orphaned })
}

func (w agentWorld) status() relay.Status {
	return relaytest.JSON[relay.Status](w.World, "relay", "status")
}

// route requires an outcome, and that the answer says each of says.
func (w agentWorld) route(text string, want relay.Outcome, says ...string) relay.Answer {
	w.t.Helper()
	answer := relaytest.JSON[relay.Answer](w.World, "relay", "route", "--", text)
	if answer.Outcome != want {
		w.t.Fatalf("%q: got %+v, want %s", text, answer, want)
	}
	w.says(answer.Text, says...)
	return answer
}

func (w agentWorld) says(text string, parts ...string) {
	w.t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			w.t.Fatalf("%q is missing from:\n%s", part, text)
		}
	}
}

// sawOnly requires that these texts, in this order, are all of their kind.
func (w agentWorld) sawOnly(kind relaytest.Kind, want ...string) {
	w.t.Helper()
	var got []string
	for _, record := range w.Records(kind) {
		got = append(got, record.Text)
	}
	if !slices.Equal(got, want) {
		w.t.Fatalf("%s: got %q, want %q", kind, got, want)
	}
}

func (w agentWorld) breakTmux() { w.Write("bin/tmux", "#!/bin/sh\necho 'out of ptys' >&2\nexit 1\n") }

func TestRelayDeliversToALivePaneWithItsLines(t *testing.T) {
	w := newAgentWorld(t, "claude")
	login, other := w.start("claude", "Fix login"), w.start("codex", "docs")
	const text = "first line\n\n  -n Enter #{pane_id} $(touch x); é 🙂;"
	if answer := w.route("@Fix-Login "+text, relay.Delivered); answer.PaneID != login.PaneID || answer.SessionID != login.ID {
		t.Errorf("got %+v", answer)
	}
	// codex has no hook here, so its transcript is the receipt.
	w.route("@"+other.ID[:14]+": by prefix", relay.Delivered)
	if w.Saw(relaytest.Typed, text).Session != login.ID || w.Saw(relaytest.Typed, "by prefix").Session != other.ID {
		t.Error("a message reached the other session")
	}
	w.sawOnly(relaytest.Headless)
}

func TestRelayWaitsForAnAgentThatIsStillStarting(t *testing.T) {
	w := newAgentWorld(t)
	w.route("new job: late", relay.Created)
	w.route("@job one\ntwo", relay.Delivered)
	w.sawOnly(relaytest.Typed, "one\ntwo")
}

func TestRelayNeverTypesIntoAShell(t *testing.T) {
	w := newAgentWorld(t, "claude")
	fromPrompt, id := w.startInShell("claude", "from a prompt")
	// Here the shell takes over the very process and group that the pane began with.
	w.Env = append(w.Env, `DEVTOOL_AGENT_CODEX_COMMAND=["sh", "-c", "codex \"$@\"; PS1='shell> ' exec bash --norc", "sh"]`)
	wrapped := w.start("codex", "wrapped")
	w.Env = w.Env[:1]
	for pane, ref := range map[string]string{fromPrompt: id, wrapped.PaneID: "wrapped"} {
		w.route("@"+ref+" while it runs", relay.Delivered)
		w.Tmux.Run("send-keys", "-t", pane, "exit", "Enter")
		// The prompt at which the agent was started is still in the pane's history.
		w.eventually("a new prompt", func() bool { return strings.HasSuffix(strings.TrimSpace(w.Tmux.Screen(pane)), "shell>") })
		w.route("@"+ref+" touch typed", relay.Resumed, "no longer running its agent", "tmux_stale")
		if screen := w.Tmux.Screen(pane); strings.Contains(screen, "touch") {
			t.Errorf("the shell was typed into:\n%s", screen)
		}
	}
}

func TestRelayResumesASessionWithoutAUsablePaneEvenWhenStrict(t *testing.T) {
	for runtime, args := range map[string]string{
		"claude":  "-p --resume ID --output-format json",
		"codex":   "exec --json --skip-git-repo-check resume ID -",
		"copilot": "--resume=ID -p go on -s",
	} {
		t.Run("gone/"+runtime, func(t *testing.T) {
			w := newAgentWorld(t)
			row := w.start(runtime, "job")
			w.killPane(row)
			if answer := w.route("@job go on", relay.Resumed, "is gone", "echo: go on"); answer.Reason != "tmux_stale" {
				t.Errorf("got %+v", answer)
			}
			got := w.Saw(relaytest.Headless, "go on")
			if got.Runtime != runtime || got.Dir != w.Dir || strings.Join(got.Args, " ") != strings.Replace(args, "ID", row.ID, 1) {
				t.Errorf("got %+v", got)
			}
		})
	}
	t.Run("none recorded", func(t *testing.T) {
		w := newAgentWorld(t)
		w.Must(w.Command(filepath.Join(w.Home, "bin", "copilot"), "-p", "not ours").Run(t.Context()))
		id := w.Saw(relaytest.Headless, "not ours").Session
		w.route("@"+id[:5]+" too short", relay.ChoiceNeeded)
		w.route("@"+id[:6]+" go on", relay.Resumed, "not recorded")
	})
	t.Run("reused", func(t *testing.T) {
		w := newAgentWorld(t)
		old := w.start("claude", "old")
		w.Tmux.Stop()
		if heir := w.start("claude", "heir"); heir.PaneID != old.PaneID {
			t.Fatalf("%s was not reused", old.PaneID)
		}
		w.route("@old go on", relay.Resumed, "tmux_stale")
		w.sawOnly(relaytest.Typed)
	})
	t.Run("ambiguous", func(t *testing.T) {
		w := newAgentWorld(t)
		w.start("claude", "twice")
		w.Run("agent", "resume", "twice", "--force", "once more")
		w.Saw(relaytest.Started, "once more")
		w.route("@twice go on", relay.Resumed, "ambiguous", "tmux_stale")
		w.sawOnly(relaytest.Typed)
	})
}

func TestRelayReportsAFailedSendWhenStrictAndElseResumes(t *testing.T) {
	w := newAgentWorld(t)
	w.Tmux.Run("select-pane", "-d", "-t", w.start("claude", "job").PaneID)
	if out, status := w.Try("relay", "route", "@job strict"); status != 1 || !strings.Contains(out, "[@job] Not delivered") {
		t.Errorf("status %d: %s", status, out)
	}
	w.Configure("relay.strict_tmux = false")
	w.route("@job lenient", relay.Resumed, "tmux_send_failed")
	w.sawOnly(relaytest.Headless, "lenient")
	w.sawOnly(relaytest.Typed)
}

func TestRelaySaysWhenASendIsNotConfirmedAndSendsItOnce(t *testing.T) {
	w := newAgentWorld(t, "claude")
	w.start("claude", "job")
	w.Env = []string{"DEVTOOL_RELAY_CONFIRM_TIMEOUT=200ms", "DEVTOOL_RELAY_STRICT_TMUX=false"}
	w.route("@job swallow this", relay.Unconfirmed, "not confirmed")
	w.Env = []string{"DEVTOOL_RELAY_CONFIRM_TIMEOUT=30s"}
	w.route("@job next", relay.Delivered)
	w.sawOnly(relaytest.Typed, "swallow this", "next")
	w.sawOnly(relaytest.Headless)
}

func TestRelayAsksBeforeItCreatesASession(t *testing.T) {
	w := newAgentWorld(t)
	w.route("@first older", relay.ChoiceNeeded, "1 or codex", "2 or claude", "cancel")
	w.route("@Ghost kept\ntext", relay.ChoiceNeeded)
	registry, err := os.ReadFile(w.State("workers.json"))
	w.Must(err)
	w.says(string(registry), `"pending_new_session_choice"`, `kept\ntext`)
	w.route("list", relay.Info, "no sessions")
	w.route("12", relay.Refused, "no session is waiting")
	w.sawOnly(relaytest.Started)

	w.route("  CoDex ", relay.Created, "in tmux")
	created := w.Saw(relaytest.Started, "kept\ntext")
	w.route("@ghost more", relay.Delivered)
	if created.Runtime != "codex" || w.Saw(relaytest.Typed, "more").Session != created.Session || w.status().PendingChoice != nil {
		t.Errorf("got %+v", created)
	}
	w.route("@third dropped", relay.ChoiceNeeded)
	w.route("Cancel", relay.Cancelled)
	w.route("2", relay.Refused)
	w.sawOnly(relaytest.Started, "kept\ntext")
}

func TestRelayCreatesWithoutTmuxAndKeepsTheChoiceWhenThatFailsToo(t *testing.T) {
	w := newAgentWorld(t)
	w.breakTmux()
	w.route("@doomed fail now", relay.ChoiceNeeded)
	w.route("2", relay.Failed, "out of ptys", "not logged in", "still kept")
	if choice := w.status().PendingChoice; choice == nil || choice.Ref != "doomed" || len(w.sessions()) != 0 {
		t.Fatalf("pending %+v, sessions %+v", choice, w.sessions())
	}
	w.route("@plain hello", relay.ChoiceNeeded)
	w.route("1", relay.Created, "without tmux", "echo: hello")
	w.route("and then", relay.Resumed) // it is the only one waiting
	if first, second := w.Saw(relaytest.Headless, "hello"), w.Saw(relaytest.Headless, "and then"); first.Session != second.Session {
		t.Errorf("%+v is not the session of %+v", second, first)
	}
}

func TestRelayDoesNotResumeWhatIsDamagedOrGone(t *testing.T) {
	w := newAgentWorld(t)
	row := w.start("copilot", "job")
	w.killPane(row)
	w.Write(".copilot/session-state/"+row.ID+"/events.jsonl", "{}\n{\"type\":\"user.mess")
	w.route("@job go on", relay.Failed, "half-written")
	w.Must(os.RemoveAll(filepath.Join(w.Home, ".copilot")))
	w.route("@job go on", relay.ChoiceNeeded)
	w.route("claude", relay.Created)
	w.Saw(relaytest.Started, "go on")
	w.sawOnly(relaytest.Headless)
}

func TestRelayTakesAWorkerForTheAgentInIt(t *testing.T) {
	w := newAgentWorld(t)
	w.Run("pane", "spawn", "bd-42", "--", "claude", "no hook here")
	w.Run("pane", "spawn", "editor", "--", "cat")
	id := w.Saw(relaytest.Started, "no hook here").Session
	w.Env = []string{"DEVTOOL_RELAY_CONFIRM_TIMEOUT=0s"}
	w.Try("relay", "route", "@BD-42 hello")
	if w.Saw(relaytest.Typed, "hello").Session != id {
		t.Error("another session got it")
	}
	w.route("@editor not an agent", relay.ChoiceNeeded)
	w.route("@devtool a tmux session is no ref", relay.ChoiceNeeded)
}

func TestRelayStopsATurnThatTakesTooLong(t *testing.T) {
	w := newAgentWorld(t)
	w.Run("agent", "new", "--headless", "--label", "job", "hello")
	w.Hold()
	w.Configure(`relay.resume_timeout = "300ms"`)
	w.route("@job slow", relay.Failed, "timed out after 300ms")
	w.Configure("")
	w.route("@job next", relay.Resumed)
}
