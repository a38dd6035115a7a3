package relay

import (
	"context"

	"devtool/internal/errs"
	"devtool/internal/relay/chat"
	"devtool/internal/relay/imessage"
	"devtool/internal/relay/telegram"
)

// TokenVariables can hold the bot's token. No agent is to inherit them.
var TokenVariables = []string{"TELEGRAM_BOT_TOKEN", "DEVTOOL_RELAY_TELEGRAM_TOKEN"}

// Transports opens each that the settings mention. One that is half set up is an error.
func (r *Relay) Transports(ctx context.Context) ([]chat.Transport, error) {
	var all []chat.Transport
	if t := r.Settings.Relay.Telegram; t.Token != "" || len(t.AllowedChats)+len(t.AllowedSenders) > 0 {
		bot, err := telegram.New(t)
		if err != nil {
			return nil, err
		}
		all = append(all, bot)
	}
	if m := r.Settings.Relay.IMessage; len(m.AllowedHandles) > 0 || m.Database != "" {
		messages, err := imessage.Open(ctx, m, r.Dir)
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
