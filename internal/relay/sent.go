package relay

import (
	"context"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"time"

	"devtool/internal/relay/chat"
	"devtool/internal/store"
)

// sentRecordLife is how long a message is remembered. An older one is read by its tag.
const sentRecordLife = 30 * 24 * time.Hour

// sentRecordWait is how long a reply waits for a send in progress, which may be of the message that it answers.
const sentRecordWait = 3 * time.Second

// sentRecord is what is remembered of a message that was sent. It is filed under the
// message's id, under its request, and under its session.
type sentRecord struct {
	chat.Stamp
	To        chat.Address `json:"to"`
	Key       string       `json:"key"`
	RequestID string       `json:"requestId,omitempty"`
	Dialog    string       `json:"dialog,omitempty"`
	Offered   bool         `json:"offered,omitempty"` // the message listed that dialog's options
}

func (r *Relay) sentRecords() store.Queue[sentRecord] {
	return store.Queue[sentRecord]{Dir: filepath.Join(r.dir, "sent"), Version: 1}
}

func sentRecordName(in chat.Address, kind, id string) string {
	return fmt.Sprintf("%.12x", sha256.Sum256(fmt.Appendf(nil, "%q", []string{in.Transport, in.Chat, kind, id})))
}

// recall gives the zero sentRecord where there is none.
func (r *Relay) recall(in chat.Address, kind, id string) sentRecord {
	m, err := r.sentRecords().Get(sentRecordName(in, kind, id))
	if err != nil {
		return sentRecord{}
	}
	return m
}

// lockSending is held from before a message is sent until it is remembered.
func (r *Relay) lockSending(ctx context.Context) (unlock func(), err error) {
	return store.Lock(ctx, filepath.Join(r.dir, "sending.lock"))
}

// recallSent is recall for a reply, which can come before its message is filed.
func (r *Relay) recallSent(ctx context.Context, in chat.Address, kind, id string) sentRecord {
	if m := r.recall(in, kind, id); m.Key != "" {
		return m
	}
	ctx, cancel := context.WithTimeout(ctx, sentRecordWait)
	defer cancel()
	if unlock, err := r.lockSending(ctx); err == nil {
		defer unlock()
	}
	return r.recall(in, kind, id)
}

// follow sends a session's later notifications to where it was last written to from.
func (r *Relay) follow(key string, from chat.Address) error {
	if from.Transport == "" || r.followed(key, from.Transport) == from {
		return nil
	}
	return r.sentRecords().Put(sentRecordName(chat.Address{Transport: from.Transport}, "session", key), sentRecord{To: from, Key: key})
}

func (r *Relay) followed(key, transport string) chat.Address {
	return r.recall(chat.Address{Transport: transport}, "session", key).To
}

// remember files one part of e, which went to the given chat.
func (r *Relay) remember(e entry, to chat.Address, stamp chat.Stamp) error {
	if e.About.Key == "" {
		return nil
	}
	m := sentRecord{Stamp: stamp, To: to, Key: e.About.Key, RequestID: e.About.RequestID, Dialog: e.Dialog, Offered: e.Buttons != nil}
	var names []string
	if stamp.ID != "" {
		names = append(names, sentRecordName(to, "message", stamp.ID))
	}
	if m.RequestID != "" {
		names = append(names, sentRecordName(to, "request", m.RequestID))
	}
	for _, name := range names {
		if err := r.sentRecords().Put(name, m); err != nil {
			return err
		}
	}
	return nil
}

func (r *Relay) quotedBy(ctx context.Context, m chat.Message) quoted {
	if m.Quote.ID != "" {
		if sent := r.recallSent(ctx, m.From, "message", m.Quote.ID); sent.Key != "" {
			q := quoted{ref: sent.Key, requestID: sent.RequestID}
			if sent.Offered {
				q.menu = sent.Dialog
			}
			return q
		}
	}
	return readTag(m.Quote.Text)
}
