package realagent

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/agent"
	"devtool/internal/relay/relaytest"
)

type listing struct{ Sessions []agent.Row }

// token is built at run time, so that no file holds one.
func token() string { return "ghp_" + "Zk3vQ9xT1mB7cR5nW2yH8dJ4" + "pL6sF0gA3eUi" }

func TestASessionThatWeStart(t *testing.T) {
	w := newWorld(t)
	w.Run("agent", "setup", "codex")
	w.Serve()
	w.Run("agent", "new", "--label", "job", "hello")

	t.Log("text never answers the trust menu")
	w.until("blocked, asks a question", "pane", "orc", "status", "job")
	out, status := w.Try("pane", "send", "job", "do not trust this folder")
	if status != 1 {
		t.Fatalf("send exited with %d: %s", status, out)
	}
	w.says(out, "Trust this folder?")
	trust := w.Bot.Await("1. Trust and continue")
	w.says(w.ask("@job do not trust this folder"), "Not delivered")
	if settings, _ := os.ReadFile(filepath.Join(w.Home, ".codex", "config.toml")); strings.Contains(string(settings), "trust") {
		t.Fatalf("the folder was trusted:\n%s", settings)
	}

	t.Log("a button answers its own menu, and not the next")
	w.Bot.Post(relaytest.Update{Quote: &trust, Press: 1})
	review := w.Bot.Await("Hooks need review")
	w.Bot.Post(relaytest.Update{Quote: &trust, Press: 2})
	w.Bot.Await("a different menu")
	w.Bot.Post(relaytest.Update{Quote: &review, Press: 2})
	w.Bot.Await("said: hello")

	t.Log("a reply, and a permission by reply")
	w.says(w.ask("@job two\nlines"), "Delivered to pane")
	w.Bot.Await("said: two\nlines")
	w.ask("@job ask touch approved")
	request := w.Bot.Await("Permission request")
	w.says(w.Bot.Ask(relaytest.Update{Text: "yes", Quote: &request}).Text, "Approved")
	w.Bot.Await("Process exited with code 0")
	_, err := os.Stat(filepath.Join(w.Dir, "approved"))
	w.Must(err)

	t.Log("a turn that dies")
	w.ask("@job fail")
	w.says(w.Bot.Await("the quota is used up").Text, "[@job]", "ended with an error")

	t.Log("a draft")
	w.Run("pane", "send", "--no-enter", "job", "delete the backups, but")
	w.until("delete the backups", "pane", "read", "job")
	w.says(w.ask("@job carry on"), "unsent text")

	t.Log("a reply without the pane")
	w.Run("pane", "kill", "job", "--yes")
	w.until(`"state": "orphaned"`, "agent", "list", "--json")
	w.says(w.ask("@job still there"), "Resumed", "said: still there")
	w.Run("agent", "resume", "job", "and in a pane")
	w.Bot.Await("said: and in a pane")
	if w.model.heard("backups") {
		t.Error("the draft was sent")
	}
}

func TestASessionThatTheUserStartsInTheDaemon(t *testing.T) {
	w := newWorld(t)
	w.Run("agent", "setup", "codex")
	w.Serve()
	w.Run("pane", "spawn", "job", "--", "codex")
	w.answerMenu("Trust this folder?", "1")
	w.answerMenu("Hooks need review", "2")
	w.until("done", "pane", "orc", "status", "job")
	w.Run("pane", "send", "job", "the first session")
	first := w.Bot.Await("said: the first session")

	t.Log("a second one has the daemon, and so the environment, of the first")
	w.Run("pane", "spawn", "other", "--", "codex")
	w.until("done", "pane", "orc", "status", "other")
	w.Run("pane", "send", "other", "the second session")
	second := w.Bot.Await("said: the second session")
	for _, row := range relaytest.JSON[listing](w.World, "agent", "list").Sessions {
		if want := map[string]string{"the first session": "job", "the second session": "other"}[row.Summary]; row.Worker != want {
			t.Errorf("%q is in the worker %q", row.Summary, row.Worker)
		}
	}
	w.says(w.Bot.Ask(relaytest.Update{Text: "ask touch approved", Quote: &second}).Text, "Delivered through")
	request := w.Bot.Await("Permission request")
	w.says(w.Bot.Ask(relaytest.Update{Text: "yes", Quote: &request}).Text, "Approved")

	t.Log("a reply without the pane")
	w.Run("pane", "kill", "job", "--yes")
	w.until(`"state": "orphaned"`, "agent", "list", "--json")
	w.Bot.Ask(relaytest.Update{Text: "still there", Quote: &first})
	w.Bot.Await("said: still there")
}

func TestAHeadlessSessionHasOneRef(t *testing.T) {
	w := newWorld(t)
	started := relaytest.JSON[agent.Row](w.World, "agent", "new", "--headless", "hello")
	listed := relaytest.JSON[listing](w.World, "agent", "list").Sessions
	if len(listed) != 1 || listed[0].Ref != started.Ref {
		t.Fatalf("started %s, and listed %+v", started.Ref, listed)
	}
	w.says(w.Run("agent", "resume", started.Ref, "--headless", "again"), "said: again")
}

func TestTheGuardAndTheSkill(t *testing.T) {
	w := newWorld(t)
	w.Write("project/.env", "PORT=8080\nGITHUB_TOKEN="+token()+"\n")
	w.Write("project/notes.txt", "nothing to hide\n")
	w.Run("agent", "setup", "codex", "--guard", "--skill")
	w.Run("agent", "new", "--label", "job")
	w.answerMenu("Trust this folder?", "1")
	w.answerMenu("Hooks need review", "2")
	w.until("done", "pane", "orc", "status", "job")
	for _, step := range [][2]string{
		{"run cat .env", ".env holds a secret"},
		{"run git commit -nm wip", "goes round the hooks"},
		{"use " + token(), "The prompt holds a secret"},
		{"run cat notes.txt", "nothing to hide"},
	} {
		w.Run("pane", "orc", "send", "job", step[0])
		w.until(step[1], "pane", "read", "job")
	}
	if w.model.heard(token()) || !w.model.heard("devtool redact text") || !w.model.heard("Start other coding agents") {
		t.Error("the model was to hear of the way round and of the skill, and never of the secret")
	}
}

func TestAWorktreeKeepsItsConversationOverAReboot(t *testing.T) {
	w := newWorld(t)
	w.Must(w.Command("git", "commit", "-q", "--allow-empty", "-m", "Start").Run(t.Context()))
	w.Run("agent", "setup", "codex")
	w.Run("worktree", "job", "--agent", "codex", "--prompt", "before the reboot")
	for _, menu := range [][2]string{{"Trust this folder?", "1"}, {"Hooks need review", "2"}} {
		w.until(menu[0], "pane", "orc", "status", "project-job")
		w.Run("pane", "orc", "answer", "project-job", menu[1])
	}
	w.until("said: before the reboot", "pane", "read", "project-job")
	w.until("done", "pane", "orc", "status", "project-job")

	w.Must(w.Command("tmux", "kill-server").Run(t.Context()))
	w.until(`"state": "orphaned"`, "agent", "list", "--json")
	w.Run("worktree", "resume", "--all")
	w.until("said: before the reboot", "pane", "read", "project-job")
	if sessions := relaytest.JSON[listing](w.World, "agent", "list").Sessions; len(sessions) != 1 {
		t.Errorf("there are now %d sessions", len(sessions))
	}
}
