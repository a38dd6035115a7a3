package relaytest

import (
	"cmp"
	"database/sql"
	"encoding/binary"
	"fmt"
	"testing"
	"time"

	_ "modernc.org/sqlite" // devtool links it only on macOS; this gives it to a test binary on any system
)

// Handle is a number from a range that is kept for fiction.
const Handle = "+12025550143"

// schema is the part of Messages' own that bears on reading it, under the same names and types.
const schema = `
PRAGMA journal_mode = WAL;
CREATE TABLE handle (ROWID INTEGER PRIMARY KEY AUTOINCREMENT UNIQUE, id TEXT NOT NULL, country TEXT,
	service TEXT NOT NULL, UNIQUE (id, service));
CREATE TABLE chat (ROWID INTEGER PRIMARY KEY AUTOINCREMENT, guid TEXT UNIQUE NOT NULL, style INTEGER,
	chat_identifier TEXT, service_name TEXT);
CREATE TABLE message (ROWID INTEGER PRIMARY KEY AUTOINCREMENT, guid TEXT UNIQUE NOT NULL, text TEXT, handle_id INTEGER DEFAULT 0,
	attributedBody BLOB, service TEXT, date INTEGER, is_from_me INTEGER DEFAULT 0, associated_message_guid TEXT,
	associated_message_type INTEGER DEFAULT 0, reply_to_guid TEXT, thread_originator_guid TEXT);
CREATE TABLE chat_message_join (chat_id INTEGER REFERENCES chat (ROWID), message_id INTEGER REFERENCES message (ROWID),
	message_date INTEGER DEFAULT 0, PRIMARY KEY (chat_id, message_id));`

// Messages is a chat.db. It stays open, so new rows are only in its write-ahead log.
type Messages struct {
	Path string
	db   *sql.DB
	t    testing.TB
	rows int
}

// Text is a row to add. By default it has just come from Handle by iMessage,
// with its text in attributedBody only.
type Text struct {
	Text, Handle, Service, Chat, Quote string
	FromMe                             bool
	Reaction                           int
	Age                                time.Duration
}

// NewMessages creates the database at path.
func NewMessages(t testing.TB, path string) *Messages {
	t.Helper()
	db, err := sql.Open("sqlite", path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = db.Close() })
	m := &Messages{Path: path, db: db, t: t}
	m.exec(schema)
	return m
}

func (m *Messages) exec(query string, args ...any) {
	m.t.Helper()
	if _, err := m.db.Exec(query, args...); err != nil {
		m.t.Fatal(err)
	}
}

// Add inserts a message and gives its guid, for Text.Quote.
func (m *Messages) Add(text Text) string {
	m.t.Helper()
	m.rows++
	guid, handle, service := fmt.Sprint("guid-", m.rows), cmp.Or(text.Handle, Handle), cmp.Or(text.Service, "iMessage")
	chat := cmp.Or(text.Chat, service+";-;"+handle)
	date := time.Now().Add(-text.Age).Sub(time.Date(2001, 1, 1, 0, 0, 0, 0, time.UTC))
	m.exec(`INSERT OR IGNORE INTO handle (id, service) VALUES (?, ?)`, handle, service)
	m.exec(`INSERT OR IGNORE INTO chat (guid) VALUES (?)`, chat)
	m.exec(`INSERT INTO message (guid, attributedBody, handle_id, service, date, is_from_me, associated_message_type, thread_originator_guid)
		VALUES (?, ?, (SELECT ROWID FROM handle WHERE id = ? AND service = ?), ?, ?, ?, ?, nullif(?, ''))`,
		guid, AttributedBody(text.Text), handle, service, service, int64(date), text.FromMe, text.Reaction, text.Quote)
	m.exec(`INSERT INTO chat_message_join (chat_id, message_id)
		SELECT c.ROWID, m.ROWID FROM chat c, message m WHERE c.guid = ? AND m.guid = ?`, chat, guid)
	return guid
}

// AttributedBody archives text as Messages does.
func AttributedBody(text string) []byte {
	body := []byte("\x04\x0bstreamtyped\x81\xe8\x03\x84\x01@\x84\x84\x84\x12NSAttributedString\x00" +
		"\x84\x84\x08NSObject\x00\x85\x92\x84\x84\x84\x08NSString\x01\x94\x84\x01+")
	switch n := len(text); {
	case n < 0x80:
		body = append(body, byte(n))
	case n < 0x8000:
		body = binary.LittleEndian.AppendUint16(append(body, 0x81), uint16(n))
	default:
		body = binary.LittleEndian.AppendUint32(append(body, 0x82), uint32(n))
	}
	return append(append(body, text...), "\x86\x84\x02iI\x01"...)
}
