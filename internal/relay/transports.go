package relay

import (
	"context"
	"strings"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/relay/chat"
	"devtool/internal/relay/imessage"
	"devtool/internal/relay/telegram"
)

// TokenVariables can hold the bot's token. No agent is to inherit them.
var TokenVariables = []string{"TELEGRAM_BOT_TOKEN", "DEVTOOL_RELAY_TELEGRAM_TOKEN"}

// Transports opens each that the settings mention. One that is half set up is an error.
func Transports(ctx context.Context, settings config.Relay) ([]chat.Transport, error) {
	var all []chat.Transport
	if t := settings.Telegram; t.Token != "" || len(t.AllowedChats)+len(t.AllowedSenders) > 0 {
		bot, err := telegram.New(t)
		if err != nil {
			return nil, err
		}
		all = append(all, bot)
	}
	if m := settings.IMessage; len(m.AllowedHandles) > 0 || m.Database != "" {
		messages, err := imessage.Open(ctx, m)
		if err != nil {
			return nil, err
		}
		all = append(all, messages)
	}
	if len(all) == 0 {
		return nil, errs.Errorf("the relay has no transport").
			WithHint("for Telegram set TELEGRAM_BOT_TOKEN and the allowlist under [relay.telegram]; for iMessage, relay.imessage.allowed_handles")
	}
	return all, nil
}

// withoutToken also hides the bot's own token, whatever its shape, should an agent print it.
func (r Redactor) withoutToken(token string) Redactor {
	token = strings.TrimSpace(token)
	return func(ctx context.Context, dir string) (func(string) string, error) {
		redact, err := r(ctx, dir)
		if err != nil || len(token) < 8 {
			return redact, err
		}
		return func(text string) string { return strings.ReplaceAll(redact(text), token, "[token]") }, nil
	}
}
