package telegram

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"devtool/internal/relay/chat"
)

const (
	longPoll = 25 * time.Second
	// shortPoll paces a server that does not hold a poll open.
	shortPoll = 200 * time.Millisecond
	// pollTimeout leaves a slow network time to bring a long poll's answer.
	pollTimeout = longPoll + 15*time.Second
)

type updatesRequest struct {
	Offset  int64    `json:"offset,omitempty"`
	Timeout int      `json:"timeout"`
	Kinds   []string `json:"allowed_updates"`
}

type update struct {
	ID      int64    `json:"update_id"`
	Message *message `json:"message"`
	Press   *press   `json:"callback_query"`
}

type message struct {
	ID           int64              `json:"message_id"`
	Date         int64              `json:"date"`
	Chat         struct{ ID int64 } `json:"chat"`
	From         struct{ ID int64 } `json:"from"`
	Text         string             `json:"text"`
	Thread       int64              `json:"message_thread_id"`
	InTopic      bool               `json:"is_topic_message"`
	ReplyTo      *message           `json:"reply_to_message"`
	TopicCreated *struct{}          `json:"forum_topic_created"`
	MigrateTo    int64              `json:"migrate_to_chat_id"`

	Photo                                  []struct{}
	Voice, Audio, Video, Document, Sticker *struct{}
}

func (m message) stamp() chat.Stamp { return chat.Stamp{ID: decimal(m.ID), At: m.Date} }

func (m message) hasMedia() bool {
	return len(m.Photo) > 0 || cmp.Or(m.Voice, m.Audio, m.Video, m.Document, m.Sticker) != nil
}

// keptUpdates is the run of updates that has been kept. A plain "highest id" would
// not do: after an idle week Telegram starts again from a random one.
type keptUpdates struct {
	bot               string
	first, last, date int64
}

func (b *Bot) parseCursor(cursor string) keptUpdates {
	var h keptUpdates
	bot, _, hasID := strings.Cut(b.Token, ":")
	if !hasID {
		bot = "bot"
	}
	if _, err := fmt.Sscan(cursor, &h.bot, &h.first, &h.last, &h.date); err != nil || h.bot != bot {
		return keptUpdates{bot: bot, last: -1}
	}
	return h
}

func (h keptUpdates) String() string {
	return fmt.Sprintf("%s %d %d %d", h.bot, h.first, h.last, h.date)
}

// add reports whether the update is new.
func (h *keptUpdates) add(id, date int64) bool {
	if h.first <= id && id <= h.last && date <= h.date {
		return false
	}
	if id <= h.last || h.last < 0 {
		h.first = id
	}
	h.last = id
	h.date = max(h.date, date)
	return true
}

// Poll implements chat.Transport. It sends an offset only to confirm the batch
// just kept: a stored one that is too high would make Telegram discard new updates.
func (b *Bot) Poll(ctx context.Context, cursor string) ([]chat.Message, error) {
	started := time.Now()
	request := updatesRequest{Offset: b.offset, Timeout: int(longPoll.Seconds()), Kinds: []string{"message", "callback_query"}}
	b.offset = 0 // also after an error: the cursor catches whatever comes again
	updates, err := call[[]update](ctx, b, "getUpdates", request, pollTimeout)
	if err != nil {
		return nil, err
	}
	var messages []chat.Message
	seen := b.parseCursor(cursor)
	for _, u := range b.awaitParts(ctx, request, updates) {
		b.offset = u.ID + 1
		var m chat.Message
		switch {
		case u.Message != nil && seen.add(u.ID, u.Message.Date):
			m = b.convert(*u.Message)
		case u.Press != nil && seen.add(u.ID, 0): // it has no date
			m = b.convertPress(ctx, *u.Press)
		default:
			continue
		}
		m.Cursor = seen.String()
		messages = b.appendPart(messages, m)
	}
	if len(messages) == 0 && (b.offset == 0 || b.offset == request.Offset) {
		select {
		case <-time.After(shortPoll - time.Since(started)):
		case <-ctx.Done():
		}
	}
	return messages, nil
}

func (b *Bot) convert(in message) chat.Message {
	m := chat.Message{Stamp: in.stamp(), Text: in.Text, From: chat.Address{Transport: name, Chat: decimal(in.Chat.ID)}}
	// Outside a forum, a thread id only names the start of a chain of replies.
	if in.InTopic || in.ReplyTo == nil || in.ReplyTo.TopicCreated != nil {
		m.From.Topic = decimal(in.Thread)
	}
	// In a topic, a message that replies to nothing "replies" to the topic's first.
	if quoted := in.ReplyTo; quoted != nil {
		startsTopic := quoted.TopicCreated != nil || in.InTopic && quoted.ID == in.Thread
		if !startsTopic {
			m.Quote = chat.Quote{ID: decimal(quoted.ID), Text: quoted.Text}
		}
	}
	switch {
	case !slices.Contains(b.AllowedChats, in.Chat.ID):
		m.Ignored = fmt.Sprintf("chat %d is not in allowed_chats (sender %d)", in.Chat.ID, in.From.ID)
	case in.MigrateTo != 0:
		m.Ignored = fmt.Sprintf("chat %d is now chat %d: put that in allowed_chats", in.Chat.ID, in.MigrateTo)
	case !slices.Contains(b.AllowedSenders, in.From.ID):
		m.Ignored = fmt.Sprintf("sender %d is not in allowed_senders (chat %d)", in.From.ID, in.Chat.ID)
	case in.Text == "" && !in.hasMedia():
		m.Ignored = "it has no text"
	}
	return m
}
