// Package telegram carries the relay's messages over the Bot API.
package telegram

import (
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/relay/chat"
)

const (
	name        = "telegram"
	sendTimeout = 30 * time.Second
)

// Bot is a chat.Transport.
type Bot struct {
	config.Telegram
	client *http.Client
	latest chat.Message // of those that were not ignored
	start  chat.Message // the first part of its text
	offset int64        // confirms the last batch; 0 once that is done
}

// New checks the settings. It contacts nothing.
func New(settings config.Telegram) (*Bot, error) {
	const tokenLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789:_-"
	settings.Token = strings.TrimSpace(settings.Token)
	settings.APIBase = strings.TrimRight(settings.APIBase, "/")
	switch {
	case settings.Token == "":
		return nil, errs.Errorf("Telegram has an allowlist but no token").
			WithHint("set TELEGRAM_BOT_TOKEN, or relay.telegram.token in your own config")
	case strings.Trim(settings.Token, tokenLetters) != "":
		return nil, errs.Errorf("the Telegram token holds characters that no token has").WithHint("copy it again from @BotFather, without quotes")
	case len(settings.AllowedChats) == 0 || len(settings.AllowedSenders) == 0:
		return nil, errs.Errorf("Telegram has no allowlist, so anyone who found the bot could drive your agents").
			WithHint("set both relay.telegram.allowed_chats and relay.telegram.allowed_senders; in a private chat each is your user id")
	case !isWebURL(settings.APIBase):
		return nil, errs.Errorf("relay.telegram.api_base is not an http or https URL").WithHint(`the default is "https://api.telegram.org"`)
	}
	// A redirect would hand the token to another host.
	client := &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	return &Bot{Telegram: settings, client: client}, nil
}

func isWebURL(text string) bool {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Host == "" {
		return false
	}
	return parsed.Scheme == "https" || parsed.Scheme == "http"
}

// Name implements chat.Transport.
func (b *Bot) Name() string { return name }

// Destination implements chat.Transport.
func (b *Bot) Destination(_ context.Context, wanted chat.Address) chat.Address {
	if slices.Contains(b.AllowedChats, number(wanted.Chat)) {
		return wanted
	}
	return chat.Address{Transport: name, Chat: decimal(b.AllowedChats[0]), Topic: decimal(b.Topic)}
}

func number(text string) int64 {
	n, _ := strconv.ParseInt(text, 10, 64)
	return n
}

// decimal writes an id; 0 is none.
func decimal(n int64) string {
	if n == 0 {
		return ""
	}
	return strconv.FormatInt(n, 10)
}

// outgoing has no parse mode, so text stays text.
type outgoing struct {
	Chat    int64           `json:"chat_id"`
	Topic   int64           `json:"message_thread_id,omitempty"`
	Text    string          `json:"text"`
	Reply   replyParameters `json:"reply_parameters,omitzero"`
	Buttons keyboard        `json:"reply_markup,omitzero"`
	Preview struct {
		Disabled bool `json:"is_disabled"` // else Telegram would fetch each link that an agent prints
	} `json:"link_preview_options"`
}

type replyParameters struct {
	ID       int64 `json:"message_id"`
	Optional bool  `json:"allow_sending_without_reply"`
}

// Send implements chat.Transport.
func (b *Bot) Send(ctx context.Context, to chat.Address, replyTo, text string, buttons ...chat.Button) (chat.Stamp, error) {
	out := outgoing{Chat: number(to.Chat), Topic: number(to.Topic), Text: text, Reply: replyParameters{number(replyTo), replyTo != ""}}
	out.Preview.Disabled = true
	out.Buttons = keyboardOf(buttons)
	sent, err := call[message](ctx, b, "sendMessage", out, sendTimeout)
	if f, ok := errors.AsType[*chat.Failure](err); ok && f.Rejected && to.Topic != "" { // the topic was closed or deleted
		to.Topic = ""
		return b.Send(ctx, to, "", text, buttons...)
	}
	return sent.stamp(), err
}
