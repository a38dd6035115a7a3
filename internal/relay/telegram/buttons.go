package telegram

import (
	"context"
	"fmt"
	"time"

	"devtool/internal/relay/chat"
)

// acknowledgeTimeout is short: nothing but the button's animation waits for it.
const acknowledgeTimeout = 3 * time.Second

type keyboard struct {
	Rows [][]key `json:"inline_keyboard"`
}

type key struct {
	Text string `json:"text"`
	Data string `json:"callback_data"` // at most 64 bytes
}

func keyboardOf(buttons []chat.Button) (k keyboard) {
	for _, button := range buttons {
		k.Rows = append(k.Rows, []key{{button.Label, fmt.Sprintf("%s %d", button.Menu, button.Number)}})
	}
	return k
}

// press is Telegram's callback query.
type press struct {
	ID      string             `json:"id"`
	From    struct{ ID int64 } `json:"from"`
	Message *message           `json:"message"` // ours, with the button
	Data    string             `json:"data"`
}

// convertPress reads a press as its sender's reply to the button's message, so that the same allowlist holds.
func (b *Bot) convertPress(ctx context.Context, p press) chat.Message {
	var button chat.Button
	if _, err := fmt.Sscan(p.Data, &button.Menu, &button.Number); err != nil || p.Message == nil {
		return chat.Message{From: chat.Address{Transport: name}, Ignored: "it is not a button of ours"}
	}
	reply := *p.Message
	reply.From, reply.ReplyTo, reply.Text = p.From, p.Message, p.Data
	m := b.convert(reply)
	m.Pressed = &button
	if m.Ignored == "" {
		_, _ = call[bool](ctx, b, "answerCallbackQuery", map[string]string{"callback_query_id": p.ID}, acknowledgeTimeout)
	}
	return m
}
