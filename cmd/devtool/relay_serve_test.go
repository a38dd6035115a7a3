package main

import (
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"devtool/internal/relay"
	"devtool/internal/relay/relaytest"
)

type chatUpdate = relaytest.Update

func TestRelayNotifiesAndRoutesBareReplies(t *testing.T) {
	w := newAgentWorld(t, "claude", "codex", "copilot")
	w.Serve()
	alpha := w.start("claude", "alpha")
	w.says(w.Bot.Await("echo: start alpha").Text, "[@alpha] Waiting for you (claude in project)")
	w.says(w.Bot.Ask(chatUpdate{Text: "only one"}).Text, "[@alpha] Delivered")
	w.Bot.Await("echo: only one")

	beta, gamma := w.start("codex", "beta"), w.start("copilot", "gamma")
	fromBeta, fromGamma := w.Bot.Await("echo: start beta"), w.Bot.Await("echo: start gamma")
	w.says(w.Bot.Ask(chatUpdate{Text: "for whom"}).Text, "Which session?", "@alpha", "@beta", "@gamma")
	// Either the id of a quote or its text is enough.
	w.Bot.Ask(chatUpdate{Text: "new idea: quoted", Quote: &relaytest.Sent{ID: fromBeta.ID}})
	w.Bot.Ask(chatUpdate{Text: "by its tag", Quote: &relaytest.Sent{ID: 999, Text: fromGamma.Text}})
	w.Bot.Ask(chatUpdate{Text: "@alpha named", Quote: &fromBeta})
	for text, id := range map[string]string{"only one": alpha.ID, "new idea: quoted": beta.ID, "by its tag": gamma.ID, "named": alpha.ID} {
		if got := w.Saw(relaytest.Typed, text).Session; got != id {
			t.Errorf("%q reached %s, not %s", text, got, id)
		}
	}
	w.says(w.Bot.Ask(chatUpdate{Text: "/list@some_bot"}).Text, "@beta: codex in project, done", "start gamma")
	w.says(w.Bot.Ask(chatUpdate{Text: "Status @alpha"}).Text, "branch: main", "pane: "+alpha.PaneID)
	w.says(w.Bot.Ask(chatUpdate{Photo: true}).Text, "only text")
}

func TestRelayAnswersInTheTopicAndNotifiesThere(t *testing.T) {
	w := newAgentWorld(t, "claude")
	w.Configure("relay.telegram.topic = 900")
	w.Env = append(w.Env, "TELEGRAM_BOT_TOKEN="+relaytest.Token())
	w.Serve()
	if created := w.Bot.Ask(chatUpdate{Text: "new Dark mode: add it", Topic: 901}); created.Topic != 901 {
		t.Errorf("got %+v", created)
	}
	if w.Saw(relaytest.Started, "add it").HasToken {
		t.Error("the agent inherited the token")
	}
	w.Bot.Await("echo: add it")
	w.Bot.Ask(chatUpdate{Text: "the implicit reply is no quote", Topic: 901})
	w.start("claude", "other")
	if here, elsewhere := w.Bot.Await("echo: the implicit"), w.Bot.Await("echo: start other"); here.Topic != 901 || elsewhere.Topic != 900 {
		t.Errorf("got %+v and %+v", here, elsewhere)
	}
	w.says(w.Bot.Ask(chatUpdate{Text: "new dark mode: again"}).Text, "already names a session")
}

func TestRelayAnswersOnlyTheRequestThatWasShown(t *testing.T) {
	for _, runtime := range []string{"claude", "codex", "copilot"} {
		t.Run(runtime, func(t *testing.T) {
			w := newAgentWorld(t, runtime)
			w.Serve()
			row := w.start(runtime, "job")
			earlier := w.Bot.Await("echo: start job")
			ask := func(command string) *relaytest.Sent {
				w.Bot.Post(chatUpdate{Text: "@job ask " + command})
				request := w.Bot.Await(command + "\n\nReply yes")
				w.Tmux.WaitFor(row.PaneID, command)
				return &request
			}
			first := ask("make test")
			w.says(w.Bot.Ask(chatUpdate{Text: "yes", Quote: &earlier}).Text, "Not delivered", "permission dialog")
			w.says(w.Bot.Ask(chatUpdate{Text: "Yes."}).Text, "Approved")
			w.Bot.Await("echo: ask make test")

			second := ask("git push")
			w.says(w.Bot.Ask(chatUpdate{Text: "yes", Quote: first}).Text, "Nothing was answered", "no longer open")
			w.says(w.Bot.Ask(chatUpdate{Text: "no", Quote: second}).Text, "Denied")

			third := ask("rm -r build")
			w.Tmux.Run("send-keys", "-t", row.PaneID, "!")
			w.Tmux.WaitFor(row.PaneID, "rm -r build /")
			w.says(w.Bot.Ask(chatUpdate{Text: "yes", Quote: third}).Text, "not the request that was shown")
			w.sawOnly(relaytest.Verdict, "yes make test", "no git push")
		})
	}
}

func TestRelayDoesNotApproveWithAYesThatWasWrittenBeforeTheRequest(t *testing.T) {
	w := newAgentWorld(t, "claude")
	row := w.start("claude", "job")
	w.route("@job ask make deploy", relay.Delivered)
	w.Tmux.WaitFor(row.PaneID, "make deploy")
	w.Bot.Post(chatUpdate{Text: "yes"})
	w.Serve()
	w.Bot.Await("had not been shown")
	w.sawOnly(relaytest.Verdict)
	w.route("@job approve", relay.Approved)
}

func TestRelayResumesInTheBackgroundAndInOrder(t *testing.T) {
	w := newAgentWorld(t, "claude")
	w.Run("agent", "new", "--headless", "--label", "one", "hello one")
	w.Run("agent", "new", "--headless", "--label", "two", "hello two")
	w.Hold()
	first := w.Serve()
	w.Bot.Post(chatUpdate{Text: "@one slow turn"})
	w.Bot.Post(chatUpdate{Text: "@one after it"})
	w.Saw(relaytest.Headless, "slow turn")
	w.says(w.Bot.Ask(chatUpdate{Text: "@two meanwhile"}).Text, "[@two] Resumed", "echo: meanwhile")
	w.Bot.Await("[@one] Resuming in the background")
	first.Kill()
	w.Release()
	w.Saw(relaytest.Headless, "after it")
	w.Serve()
	if slow, after := w.Bot.Await("echo: slow turn"), w.Bot.Await("echo: after it"); slow.ID > after.ID {
		t.Error("the answers changed places")
	}
	w.sawOnly(relaytest.Headless, "hello one", "hello two", "slow turn", "meanwhile", "after it")
	for _, sent := range w.Bot.Sent() {
		if strings.Contains(sent.Text, "Waiting for you") {
			t.Errorf("the hook announced a headless turn as well: %s", sent.Text)
		}
	}
}

func TestRelayReportsAJobWhoseWorkerWasKilled(t *testing.T) {
	w := newAgentWorld(t)
	w.Run("agent", "new", "--headless", "--label", "job", "hello")
	w.Hold()
	w.Serve()
	w.Bot.Post(chatUpdate{Text: "@job slow turn"})
	worker, err := os.FindProcess(w.Saw(relaytest.Headless, "slow turn").Parent)
	w.Must(err, worker.Kill())
	w.says(w.Bot.Await("delivery is unknown").Text, "slow turn")
	w.Release()
	w.Bot.Ask(chatUpdate{Text: "@job next"})
	w.sawOnly(relaytest.Headless, "hello", "slow turn", "next")
}

func TestRelayHearsOnlyItsAllowlistAndRunsOnce(t *testing.T) {
	w := newAgentWorld(t)
	serving := w.Serve()
	w.Bot.Post(chatUpdate{Text: "new a: from a stranger", From: 8})
	w.Bot.Post(chatUpdate{Text: "new b: from another chat", Chat: 9})
	w.Bot.Ask(chatUpdate{Text: "help"})
	w.says(serving.Log.String(), "sender 8 is not in allowed_senders", "chat 9 is not in allowed_chats")
	if sent, sessions := w.Bot.Sent(), w.sessions(); len(sent) != 1 || len(sessions) != 0 {
		t.Errorf("sent %+v, made %+v", sent, sessions)
	}
	if out, status := w.Try("relay", "serve"); status != 2 || !strings.Contains(out, fmt.Sprint("already running, as process ", w.status().PID)) {
		t.Errorf("status %d: %s", status, out)
	}
	serving.Kill()
	if w.status().Running {
		t.Error("it is still said to run")
	}
}

func TestRelayOutlastsTelegramsFaultsAndNeverShowsTheToken(t *testing.T) {
	w := newAgentWorld(t, "claude")
	w.Bot.FailNext("getUpdates", relaytest.Refusal(http.StatusConflict, "Conflict: terminated by other getUpdates request", ""))
	w.Bot.FailNext("getUpdates", relaytest.Refusal(http.StatusBadGateway, "no route for /bot"+relaytest.Token(), ""))
	w.Bot.FailNext("sendMessage", relaytest.Refusal(http.StatusTooManyRequests, "Too Many Requests", `{"retry_after": 1}`))
	serving, started := w.Serve(), time.Now()
	if answer := w.Bot.Ask(chatUpdate{Text: "help"}); time.Since(started) < time.Second || strings.Contains(answer.Text, "repeat") {
		t.Errorf("after %s: %s", time.Since(started), answer.Text)
	}
	w.Bot.FailNext("sendMessage", func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	w.says(w.Bot.Ask(chatUpdate{Text: "list"}).Text, "(Possibly a repeat.)")

	w.Bot.Down()
	w.start("claude", "job")
	w.Bot.Post(chatUpdate{Text: "@job during the outage"})
	w.AwaitLog(serving, "sendMessage: dial")
	status := w.status()
	serving.Kill()
	w.Bot.Up()
	w.Serve()
	w.Bot.Await("echo: start job")
	w.Bot.Await("echo: during the outage")
	w.sawOnly(relaytest.Typed, "during the outage")

	seen := serving.Log.String() + status.LastError.Message
	w.says(seen, "409", "another program is polling", "[token]")
	if _, secret, _ := strings.Cut(relaytest.Token(), ":"); status.Queue.ToChat != 1 || strings.Contains(seen, secret) {
		t.Errorf("%+v\n%s", status, seen)
	}
}

func TestRelayHearsALowerUpdateIDAfterAnIdleWeek(t *testing.T) {
	w := newAgentWorld(t)
	serving := w.Serve()
	w.Bot.Ask(chatUpdate{Text: "@ghost kept over a restart"})
	w.eventually("the update to be confirmed", func() bool { return w.Bot.Unconfirmed() == 0 })
	serving.Kill()
	w.Bot.IdleWeek(17)
	w.Bot.Post(chatUpdate{Text: "2"})
	w.Serve()
	w.Saw(relaytest.Started, "kept over a restart")
}

func TestRelayRedactsAndSplitsWhatItSends(t *testing.T) {
	w := newAgentWorld(t, "claude")
	w.Must(w.Command("git", "init", "-q").Run(t.Context()))
	w.Write("project/.ai-team/redacted.json", `{"customer": "Initech"}`)
	secret := "ghp" + "_" + strings.Repeat("a1B2c3D4e5F6", 3)
	// The secret lies across the point at which the text is cut.
	w.Run("agent", "new", "--label", "job", "say "+strings.Repeat("🙂", 2020)+"="+secret+" for Initech\n"+strings.Repeat("line\n", 1000)+"the end")
	w.eventually("the hook", func() bool { return w.status().Queue.ToChat == 1 })
	w.Must(filepath.WalkDir(w.State(""), func(path string, _ fs.DirEntry, err error) error {
		if data, _ := os.ReadFile(path); strings.Contains(string(data), secret) {
			t.Errorf("%s holds the secret", path)
		}
		return err
	}))
	w.Serve()
	w.Bot.Await("the end")
	all := ""
	for _, sent := range w.Bot.Sent() {
		all += strings.TrimPrefix(sent.Text, "[@job] ")
	}
	if strings.Count(all, "🙂") != 2020 || strings.Count(all, "line\n") != 1000 || strings.Contains(all, secret[:10]) || strings.Contains(all, "Initech") {
		t.Errorf("got %s", all)
	}
	// A summary comes from the agent's files, not through the hook.
	w.Run("agent", "new", "--headless", "--label", "bill", "invoice Initech with "+secret)
	for _, text := range []string{w.Bot.Ask(chatUpdate{Text: "list"}).Text, w.route("status @bill", relay.Info).Text} {
		if w.says(text, "invoice"); strings.Contains(text, "Initech") || strings.Contains(text, secret) {
			t.Errorf("got %s", text)
		}
	}
	w.Write("project/.ai-team/redacted.json", `{"customer": "Initech[`)
	w.Bot.Post(chatUpdate{Text: "status @bill"})
	w.Bot.Await("held back")
	if status := w.status(); status.Queue.ToChat == 0 || !strings.Contains(status.LastError.Message, "cannot be redacted") {
		t.Errorf("got %+v", status)
	}
}

func TestRelayOverIMessage(t *testing.T) {
	w := newAgentWorld(t, "claude")
	db := relaytest.NewMessages(t, filepath.Join(w.Home, "chat #1.db"))
	w.Write(".config/devtool/config.toml", fmt.Sprintf("[relay.imessage]\nallowed_handles = ['+1 (202) 555-0143']\ndatabase = %q", db.Path))
	db.Add(relaytest.Text{Text: "@alpha from before the first start"})
	serving := w.Serve()
	w.eventually("the first cursor", func() bool {
		_, err := os.Stat(w.State("relay/cursors/imessage.json"))
		return err == nil
	})
	alpha := w.start("claude", "alpha")
	w.start("claude", "beta")
	w.eventually("both notifications", func() bool { return len(w.Records(relaytest.Script)) == 2 })
	notice := w.Records(relaytest.Script)[0]
	if len(notice.Args) != 4 || strings.Contains(notice.Args[1], "alpha") || notice.Args[2] != "iMessage;-;"+relaytest.Handle {
		t.Errorf("got %q", notice.Args)
	}
	serving.Kill()
	echo := db.Add(relaytest.Text{Text: notice.Text})
	for _, ignored := range []relaytest.Text{
		{Service: "SMS"}, {Handle: "+12025550199"}, {FromMe: true}, {Reaction: 2001}, {Chat: "iMessage;+;chat1"}, {Age: time.Hour},
	} {
		ignored.Text = "@alpha ignore me"
		db.Add(ignored)
	}
	long := strings.Repeat("a reply of well over 128 bytes; ", 10) + "\nand a line"
	db.Add(relaytest.Text{Text: long, Quote: echo})
	w.Serve()
	if w.Saw(relaytest.Typed, long).Session != alpha.ID {
		t.Error("the quote was not followed")
	}
	w.sawOnly(relaytest.Typed, long)
	for _, sent := range w.Records(relaytest.Script) {
		if strings.Contains(sent.Text, "Which session") {
			t.Error("it answered its own echo")
		}
	}
}
