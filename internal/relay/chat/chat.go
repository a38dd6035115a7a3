// Package chat is what the relay and its transports say to each other.
package chat

import (
	"context"
	"strconv"
	"time"
)

// Transport is one chat service. Poll and Send may run at the same time, but
// neither beside itself.
type Transport interface {
	Name() string
	// Poll waits a while for the messages after cursor, which is "" at the very
	// first start. Calling it again tells the service that those are safely kept.
	Poll(ctx context.Context, cursor string) ([]Message, error)
	// Send delivers at most MaxPart of plain text, with the buttons if it has such. replyTo may be "".
	Send(ctx context.Context, to Address, replyTo, text string, buttons ...Button) (Stamp, error)
	// Destination is wanted if the allowlist has it, and else where notifications go.
	Destination(ctx context.Context, wanted Address) Address
}

// Address is a conversation.
type Address struct {
	Transport string `json:"transport"`
	Chat      string `json:"chat,omitempty"`
	Topic     string `json:"topic,omitempty"`
}

// Stamp places a message in its chat, by the service's own count and clock.
type Stamp struct {
	ID string `json:"id,omitempty"`
	At int64  `json:"at,omitempty"` // Unix seconds; not a time.Time, which cannot store every number that a server may send
}

// After reports whether s was written later than other. Clocks count whole
// seconds, so ids decide within one.
func (s Stamp) After(other Stamp) bool {
	mine, myErr := strconv.ParseInt(s.ID, 10, 64)
	theirs, theirErr := strconv.ParseInt(other.ID, 10, 64)
	return s.At > other.At || myErr == nil && theirErr == nil && mine > theirs
}

// Message is something that came in.
type Message struct {
	Stamp
	From   Address
	Text   string // "" for a picture, a sticker and the like
	Quote  Quote
	Cursor string // where to go on from once this one is kept

	Pressed *Button // of the message that Quote names
	// Continues is the first part of a long text, when this is a later one that came apart from it.
	Continues string

	// Ignored says why it is not to be routed. Only its cursor counts then.
	Ignored string
}

// Button is one option of an agent's menu.
type Button struct {
	Label  string `json:"label"`
	Menu   string `json:"menu"`
	Number int    `json:"number"`
}

// Unremarkable is the reason for ignoring a message that is not worth a line in the log.
const Unremarkable = "-"

// Quote is the message that another replies to.
type Quote struct{ ID, Text string }

// Failure is an error that says what to do about it. Any other error is taken
// to be passing, and from Send to leave open whether the message arrived.
type Failure struct {
	Err        error
	RetryAfter time.Duration // the service's own wish
	Rejected   bool          // it refuses this message or chat, and may take others
	Fatal      bool          // the settings are wrong
}

func (f *Failure) Error() string { return f.Err.Error() }
func (f *Failure) Unwrap() error { return f.Err }
