package telegram

import (
	"errors"
	"net/http"
	"strings"
	"testing"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/relay/chat"
	"devtool/internal/relay/relaytest"
)

func connect(t *testing.T, server *relaytest.Bot) *Bot {
	t.Helper()
	bot, err := New(config.Telegram{
		Token: relaytest.Token(), APIBase: server.URL + "/", AllowedChats: []int64{relaytest.Chat}, AllowedSenders: []int64{relaytest.User},
	})
	if err != nil {
		t.Fatal(err)
	}
	return bot
}

func poll(t *testing.T, bot *Bot, cursor string, want int) []chat.Message {
	t.Helper()
	messages, err := bot.Poll(t.Context(), cursor)
	if err != nil || len(messages) != want {
		t.Fatalf("got %+v, %v; want %d", messages, err, want)
	}
	return messages
}

func TestARestartGoesOnAfterTheLastMessageThatWasKept(t *testing.T) {
	server := relaytest.NewBot(t)
	for _, text := range []string{"one", "two", "three"} {
		server.Post(relaytest.Update{Text: text})
	}
	first := poll(t, connect(t, server), "", 3)
	if again := poll(t, connect(t, server), first[1].Cursor, 1); again[0].Text != "three" {
		t.Errorf("got %+v", again)
	}
	server.IdleWeek(5001) // inside the run that was handled
	server.Post(relaytest.Update{Text: "a week later"})
	poll(t, connect(t, server), first[2].Cursor, 1)
}

func TestThePartsOfASplitTextAreOneMessage(t *testing.T) {
	server := relaytest.NewBot(t)
	parts := []string{"new job: " + strings.Repeat("x", 4000), strings.Repeat("y", 4090), "@Override is the end"}
	for _, text := range append(parts, "another matter") {
		server.Post(relaytest.Update{Text: text})
	}
	if got := poll(t, connect(t, server), "", 2); got[0].Text != strings.Join(parts, "\n") || got[1].Text != "another matter" {
		t.Errorf("got %.30q and %.30q", got[0].Text, got[1].Text)
	}
}

func TestAPartThatComesLateNamesItsStart(t *testing.T) {
	server := relaytest.NewBot(t)
	bot := connect(t, server)
	start := "new job: " + strings.Repeat("x", 4080)
	server.Post(relaytest.Update{Text: start})
	first := poll(t, bot, "", 1)
	server.Post(relaytest.Update{Text: "@Override", Date: first[0].At + 1})
	if late := poll(t, bot, first[0].Cursor, 1)[0]; late.Continues != start {
		t.Errorf("it continues %.30q", late.Continues)
	}
}

func TestSendLeavesADeletedTopicAndExplainsAMigration(t *testing.T) {
	server := relaytest.NewBot(t)
	bot := connect(t, server)
	to := bot.Destination(t.Context(), chat.Address{Chat: "42"})
	to.Topic = "3"
	server.FailNext("sendMessage", relaytest.Refusal(http.StatusBadRequest, "Bad Request: message thread not found", ""))
	if _, err := bot.Send(t.Context(), to, "", "hello"); err != nil || server.Sent()[0].Topic != 0 || server.Sent()[0].Chat != relaytest.Chat {
		t.Errorf("got %+v, %v", server.Sent(), err)
	}
	to.Topic = ""
	server.FailNext("sendMessage", relaytest.Refusal(http.StatusBadRequest, "Bad Request: upgraded", `{"migrate_to_chat_id": -1009}`))
	if _, err := bot.Send(t.Context(), to, "", "hello"); !strings.Contains(errs.Hint(err), "-1009") {
		t.Errorf("got %v", err)
	}
}

func TestOddAnswersAreErrorsWithoutTheToken(t *testing.T) {
	server, elsewhere := relaytest.NewBot(t), relaytest.NewBot(t)
	bot := connect(t, server)
	for name, handler := range map[string]http.HandlerFunc{
		"redirect": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, elsewhere.URL+r.URL.Path, http.StatusTemporaryRedirect)
		},
		"a portal's page": func(w http.ResponseWriter, r *http.Request) { http.Error(w, r.URL.Path, http.StatusNotFound) },
		"too deep":        func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write([]byte(strings.Repeat("[", 1<<20))) },
		"too large":       func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(make([]byte, maxReply+1)) },
		"cut off":         func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		server.FailNext("getUpdates", handler)
		_, err := bot.Poll(t.Context(), "")
		if f, _ := errors.AsType[*chat.Failure](err); err == nil || f != nil && f.Fatal || strings.Contains(err.Error(), relaytest.Token()) {
			t.Errorf("%s: got %v", name, err)
		}
	}
	if elsewhere.Polls() > 0 {
		t.Error("the token went to another server")
	}
}
