package relaytest

import (
	"cmp"
	"encoding/json"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf16"

	"devtool/internal/tmux/tmuxtest"
)

// The chat and the user that a World allows.
const (
	Chat = -100500
	User = 7
)

// Token is built at run time, so that no file holds one.
func Token() string { return "1234567890" + ":AA" + strings.Repeat("x7Qp", 8) + "z" }

// Update is a message to the bot. Chat and From default to the allowed ones.
type Update struct {
	Text              string
	Chat, From, Topic int64
	Quote             *Sent
	Photo             bool
	Date              int64 // by default now
	Press             int   // the button of Quote that is pressed, from 1, in place of Text
}

// Sent is a message from the bot.
type Sent struct {
	ID    int64  `json:"-"`
	Chat  int64  `json:"chat_id"`
	Topic int64  `json:"message_thread_id"`
	Text  string `json:"text"`
	Reply struct {
		ID int64 `json:"message_id"`
	} `json:"reply_parameters"`
	Markup struct {
		Rows [][]struct {
			Text string
			Data string `json:"callback_data"`
		} `json:"inline_keyboard"`
	} `json:"reply_markup"`
}

type object = map[string]any

// Bot is a loopback Bot API server. Like Telegram, it holds a poll open, and
// forgets an update once a poll's offset is above its id.
type Bot struct {
	URL string
	t   testing.TB

	mu                    sync.Mutex
	server                *http.Server
	arrived               chan struct{}
	updates               []object
	sent                  []Sent
	nextUpdate, messageID int64
	polls, skew           int64
	faults                map[string][]http.HandlerFunc
}

// NewBot starts a server, which stops with the test.
func NewBot(t testing.TB) *Bot {
	b := &Bot{t: t, URL: "http://127.0.0.1:0", arrived: make(chan struct{}), nextUpdate: 5000, faults: map[string][]http.HandlerFunc{}}
	b.Up()
	t.Cleanup(b.Down)
	return b
}

// Up ends an outage.
func (b *Bot) Up() {
	var listener net.Listener
	tmuxtest.Eventually(b.t, "the port to be free", func() bool {
		var err error
		listener, err = net.Listen("tcp", strings.TrimPrefix(b.URL, "http://"))
		return err == nil
	})
	b.URL, b.server = "http://"+listener.Addr().String(), &http.Server{Handler: http.HandlerFunc(b.serve)}
	go func(server *http.Server) { _ = server.Serve(listener) }(b.server)
}

// Down refuses connections, and cuts those that are open.
func (b *Bot) Down() { _ = b.server.Close() }

// FailNext has handler take the next call of method.
func (b *Bot) FailNext(method string, handler http.HandlerFunc) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.faults[method] = append(b.faults[method], handler)
}

// Refusal answers as Telegram does when it fails. parameters is JSON.
func Refusal(code int, description, parameters string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(code)
		_ = json.NewEncoder(w).Encode(object{
			"ok": false, "error_code": code, "description": description, "parameters": json.RawMessage(cmp.Or(parameters, "{}")),
		})
	}
}

// IdleWeek moves the clock on, and makes id the next update's.
func (b *Bot) IdleWeek(id int64) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.nextUpdate, b.skew = id, b.skew+7*24*60*60
}

// Post sends the bot a message, and gives that message's id.
func (b *Bot) Post(u Update) int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.messageID++
	m := object{
		"message_id": b.messageID, "date": cmp.Or(u.Date, time.Now().Unix()+b.skew), "text": u.Text,
		"chat": object{"id": cmp.Or(u.Chat, Chat)}, "from": object{"id": cmp.Or(u.From, User)},
	}
	if u.Topic != 0 {
		m["message_thread_id"], m["is_topic_message"] = u.Topic, true
		m["reply_to_message"] = object{"message_id": u.Topic, "forum_topic_created": object{"name": "topic"}}
	}
	if u.Quote != nil {
		m["reply_to_message"] = object{"message_id": u.Quote.ID, "text": u.Quote.Text}
	}
	if u.Photo {
		m["photo"] = []object{{"file_id": "f"}}
	}
	update := object{"update_id": b.nextUpdate, "message": m}
	if u.Press > 0 {
		pressed := object{"message_id": u.Quote.ID, "text": u.Quote.Text, "chat": m["chat"], "date": m["date"]}
		update = object{"update_id": b.nextUpdate, "callback_query": object{
			"id": "q", "from": m["from"], "message": pressed, "data": u.Quote.Markup.Rows[u.Press-1][0].Data,
		}}
	}
	b.updates = append(b.updates, update)
	b.nextUpdate++
	close(b.arrived)
	b.arrived = make(chan struct{})
	return b.messageID
}

// Sent lists what the bot has sent.
func (b *Bot) Sent() []Sent {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.sent)
}

// Unconfirmed counts the updates that the next poll would get.
func (b *Bot) Unconfirmed() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.updates)
}

// Polls counts the calls of getUpdates that were not made to fail.
func (b *Bot) Polls() int64 {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.polls
}

// Await waits for a message that holds text.
func (b *Bot) Await(text string) Sent {
	b.t.Helper()
	return b.await(text, func(s Sent) bool { return strings.Contains(s.Text, text) })
}

// Ask posts a message and waits for the answer to it, passing over progress reports.
func (b *Bot) Ask(u Update) Sent {
	b.t.Helper()
	id := b.Post(u)
	return b.await("the answer to "+u.Text, func(s Sent) bool { return s.Reply.ID == id && !strings.HasSuffix(s.Text, "will follow.") })
}

func (b *Bot) await(what string, match func(Sent) bool) (found Sent) {
	b.t.Helper()
	defer func() {
		if found.ID == 0 {
			b.t.Logf("the bot sent: %+v", b.Sent())
		}
	}()
	tmuxtest.Eventually(b.t, what, func() bool {
		sent := b.Sent()
		if i := slices.IndexFunc(sent, match); i >= 0 {
			found = sent[i]
		}
		return found.ID != 0
	})
	return found
}

func (b *Bot) serve(w http.ResponseWriter, r *http.Request) {
	method, known := strings.CutPrefix(r.URL.Path, "/bot"+Token()+"/")
	b.mu.Lock()
	handler := map[string]http.HandlerFunc{
		"getUpdates": b.getUpdates, "sendMessage": b.sendMessage,
		"answerCallbackQuery": func(w http.ResponseWriter, _ *http.Request) {
			_ = json.NewEncoder(w).Encode(object{"ok": true, "result": true})
		},
	}[method]
	if faults := b.faults[method]; len(faults) > 0 {
		handler, b.faults[method] = faults[0], faults[1:]
	}
	b.mu.Unlock()
	if !known || handler == nil {
		handler = Refusal(http.StatusUnauthorized, "Unauthorized", "")
	}
	handler(w, r)
}

func (b *Bot) getUpdates(w http.ResponseWriter, r *http.Request) {
	var query struct{ Offset, Timeout int64 }
	if json.NewDecoder(r.Body).Decode(&query) != nil {
		return
	}
	b.mu.Lock()
	b.polls++
	b.updates = slices.DeleteFunc(b.updates, func(u object) bool { return u["update_id"].(int64) < query.Offset })
	arrived, empty := b.arrived, len(b.updates) == 0
	b.mu.Unlock()
	if empty {
		select {
		case <-arrived:
		case <-r.Context().Done():
		case <-time.After(time.Duration(query.Timeout) * time.Second):
		}
	}
	b.mu.Lock()
	batch := append([]object{}, b.updates[:min(len(b.updates), 100)]...)
	b.mu.Unlock()
	_ = json.NewEncoder(w).Encode(object{"ok": true, "result": batch})
}

func (b *Bot) sendMessage(w http.ResponseWriter, r *http.Request) {
	var s Sent
	if json.NewDecoder(r.Body).Decode(&s) != nil || strings.TrimSpace(s.Text) == "" || len(utf16.Encode([]rune(s.Text))) > 4096 {
		Refusal(http.StatusBadRequest, "Bad Request: the message is empty or too long", "")(w, r)
		return
	}
	b.mu.Lock()
	b.messageID++
	s.ID = b.messageID
	b.sent = append(b.sent, s)
	date := time.Now().Unix() + b.skew
	b.mu.Unlock()
	_ = json.NewEncoder(w).Encode(object{"ok": true, "result": object{"message_id": s.ID, "date": date}})
}
