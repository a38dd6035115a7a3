package telegram

import (
	"cmp"
	"context"
	"strings"
	"time"

	"devtool/internal/relay/chat"
)

// The sender's app splits a long text into messages, none but the last shorter than half the limit.
const (
	// maxPartGap is the most seconds between two parts, by Telegram's clock.
	maxPartGap = 2
	// partWait is how long the next part is waited for.
	partWait = 1500 * time.Millisecond
	// trimmedAtCut allows for the white space that the app drops between two parts.
	trimmedAtCut = 16
)

func mayGoOn(text string) bool { return chat.Units(text) >= chat.MaxPart/2 }

// continues reports whether m is the next part after earlier. One that starts as a command
// does is so only if the two could not have been one message.
func continues(earlier, m chat.Message) bool {
	if earlier.From != m.From || !mayGoOn(earlier.Text) || m.At-earlier.At > maxPartGap {
		return false
	}
	if m.Text == "" || m.Quote.ID != "" && m.Quote.ID != earlier.Quote.ID {
		return false
	}
	looksAddressed := strings.HasPrefix(m.Text, "@") || strings.HasPrefix(m.Text, "/")
	return !looksAddressed || chat.Units(earlier.Text)+chat.Units(m.Text) > chat.MaxPart-trimmedAtCut
}

// awaitParts asks again for as long as the last update may be the start of more. It confirms
// nothing new, so a crash meanwhile loses no part.
func (b *Bot) awaitParts(ctx context.Context, request updatesRequest, updates []update) []update {
	request.Timeout = 0
	for quiet := time.Now(); endsOpen(updates) && time.Since(quiet) < partWait; {
		select {
		case <-time.After(shortPoll):
		case <-ctx.Done():
			return updates
		}
		more, _ := call[[]update](ctx, b, "getUpdates", request, pollTimeout) // what has come is passed on all the same
		if len(more) > len(updates) {
			updates, quiet = more, time.Now()
		}
	}
	return updates
}

func endsOpen(updates []update) bool {
	if len(updates) == 0 {
		return false
	}
	last := updates[len(updates)-1].Message
	return last != nil && mayGoOn(last.Text)
}

// appendPart adds m to the batch, joined to the message that it continues. A part that
// came too late for that follows its start, lest it reach another session as a bare reply.
func (b *Bot) appendPart(batch []chat.Message, m chat.Message) []chat.Message {
	if m.Ignored != "" || m.Pressed != nil {
		return append(batch, m)
	}
	earlier := b.latest
	b.latest = m
	if !continues(earlier, m) {
		b.start = m
		return append(batch, m)
	}
	b.latest.Quote = earlier.Quote
	if len(batch) == 0 || batch[len(batch)-1].Cursor != earlier.Cursor {
		m.Quote, m.Continues = b.start.Quote, cmp.Or(b.start.Text, earlier.Text)
		return append(batch, m)
	}
	whole := &batch[len(batch)-1]
	if chat.Units(earlier.Text) < chat.MaxPart { // else it was cut within a word
		whole.Text += "\n"
	}
	whole.Text += m.Text
	whole.Cursor = m.Cursor
	return batch
}
