package imessage

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"devtool/internal/relay/chat"
)

const (
	pollEvery = 250 * time.Millisecond
	// joinTimeout is how long a new row may wait for the row that names its chat.
	joinTimeout = 10 * time.Second
	// appleEpoch is 2001 in Unix seconds. Dates are nanoseconds from then.
	appleEpoch = 978307200
)

// position is the last row that was kept, and the newest date at the first
// start: iCloud adds old messages under new row ids.
type position struct{ row, since int64 }

func (p position) String() string { return fmt.Sprintf("%d %d", p.row, p.since) }

// row is one message, as the database has it.
type row struct {
	id, date, reaction    int64
	fromMe                bool
	service, handle, chat string
	text, quotedText      string
	body, quotedBody      []byte
}

const rowsAfter = `
SELECT m.ROWID, ifnull(m.date, 0), ifnull(m.associated_message_type, 0), ifnull(m.is_from_me, 0),
       ifnull(m.service, ''), ifnull(h.id, ''),
       ifnull((SELECT c.guid FROM chat_message_join j JOIN chat c ON c.ROWID = j.chat_id WHERE j.message_id = m.ROWID), ''),
       ifnull(m.text, ''), ifnull(q.text, ''), m.attributedBody, q.attributedBody
FROM message m
LEFT JOIN handle h ON h.ROWID = m.handle_id
LEFT JOIN message q ON q.guid = m.thread_originator_guid
WHERE m.ROWID > ? ORDER BY m.ROWID LIMIT 200`

func (m *Messages) newest(ctx context.Context) (p position, err error) {
	const query = `SELECT ifnull((SELECT max(ROWID) FROM message), 0), ifnull((SELECT max(date) FROM message), 0)`
	err = m.db.QueryRowContext(ctx, query).Scan(&p.row, &p.since)
	p.since = min(p.since, time.Now().UnixNano()-appleEpoch*int64(time.Second)) // "Send Later" is dated ahead
	return p, err
}

// Poll implements chat.Transport.
func (m *Messages) Poll(ctx context.Context, cursor string) ([]chat.Message, error) {
	end, err := m.newest(ctx)
	if err != nil {
		return nil, err
	}
	var at position
	if _, err := fmt.Sscan(cursor, &at.row, &at.since); err != nil || at.row > end.row {
		// A first start, a new database, or the newest rows were deleted.
		return []chat.Message{{Cursor: end.String(), Ignored: chat.Unremarkable}}, nil //nolint:nilerr // no cursor is no error
	}
	rows, err := m.rows(ctx, at.row)
	var messages []chat.Message
	for _, r := range rows {
		if r.chat == "" && time.Since(r.time()).Abs() < joinTimeout {
			break
		}
		at.row = r.id
		message := m.convert(r, at.since)
		message.Cursor = at.String()
		if n := len(messages); n > 0 && messages[n-1].Ignored == chat.Unremarkable {
			messages = messages[:n-1] // the later cursor covers it
		}
		messages = append(messages, message)
	}
	if len(messages) == 0 && err == nil {
		select {
		case <-time.After(pollEvery):
		case <-ctx.Done():
		}
	}
	return messages, err
}

func (m *Messages) rows(ctx context.Context, after int64) ([]row, error) {
	result, err := m.db.QueryContext(ctx, rowsAfter, after)
	if err != nil {
		return nil, err
	}
	defer result.Close()
	var rows []row
	for result.Next() {
		var r row
		if err := result.Scan(&r.id, &r.date, &r.reaction, &r.fromMe, &r.service, &r.handle, &r.chat,
			&r.text, &r.quotedText, &r.body, &r.quotedBody); err != nil {
			return nil, err
		}
		rows = append(rows, r)
	}
	return rows, result.Err()
}

func (r row) time() time.Time { return time.Unix(appleEpoch, r.date) }

func textOf(column string, body []byte) string {
	if column == "" {
		column = bodyText(body)
	}
	return strings.ReplaceAll(column, "\uFFFC", "") // where an attachment sits
}

func (m *Messages) convert(r row, since int64) chat.Message {
	message := chat.Message{
		Stamp: chat.Stamp{ID: strconv.FormatInt(r.id, 10), At: r.time().Unix()},
		From:  chat.Address{Transport: name, Chat: r.chat},
		Text:  textOf(r.text, r.body),
		Quote: chat.Quote{Text: strings.TrimPrefix(textOf(r.quotedText, r.quotedBody), marker)},
	}
	isNewText := r.reaction == 0 && r.date >= since && message.Text != ""
	isOurs := r.fromMe || strings.HasPrefix(message.Text, marker)
	switch {
	// This is someone's own inbox: who else writes to them is not for our log.
	case !isNewText || isOurs || !slices.Contains(m.handles, normalise(r.handle)):
		message.Ignored = chat.Unremarkable
	case r.service != "iMessage":
		message.Ignored = "it came as " + r.service + ", whose sender can be forged"
	case !m.allowsChat(r.chat):
		message.Ignored = chat.Unremarkable
	}
	return message
}
