// Package imessage carries the relay's messages through Messages on macOS: it
// reads that program's database, and sends with osascript.
package imessage

import (
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	_ "modernc.org/sqlite" // the driver

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/relay/chat"
	"devtool/internal/run"
)

const (
	name = "imessage"
	// marker starts all that we send. In a chat with oneself our own messages come
	// back as if from the other side, and this tells them apart even after a crash.
	marker       = "🤖 "
	sendPatience = time.Minute
)

// script is fixed: the chat and the text reach it as arguments, never as source.
const script = `on run argv
tell application "Messages" to send (item 2 of argv) to chat id (item 1 of argv)
end run`

// Messages is a chat.Transport.
type Messages struct {
	handles []string
	path    string
	db      *sql.DB
}

// Open checks that the database can be read.
func Open(ctx context.Context, settings config.IMessage) (*Messages, error) {
	m := &Messages{path: settings.Database}
	for _, handle := range settings.AllowedHandles {
		if handle = normalise(handle); handle != "" {
			m.handles = append(m.handles, handle)
		}
	}
	if len(m.handles) == 0 {
		return nil, errs.Errorf("iMessage has no allowlist").WithHint("put your number or address in relay.imessage.allowed_handles")
	}
	if m.path == "" {
		m.path = "~/Library/Messages/chat.db"
	}
	path, err := filepath.Abs(config.ExpandHome(m.path))
	if err == nil {
		m.path = path
		_, err = os.Stat(path)
	}
	if err == nil {
		// Not "immutable", which would miss the rows that are still in the write-ahead log.
		source := url.URL{Scheme: "file", Path: filepath.ToSlash(path), RawQuery: "mode=ro&_pragma=busy_timeout(5000)"}
		m.db, err = sql.Open("sqlite", source.String())
	}
	if err == nil {
		_, err = m.newest(ctx)
	}
	if err != nil {
		return nil, errs.Errorf("cannot read the database of Messages, %s: %w", m.path, err).
			WithHint("iMessage needs macOS, and Full Disk Access for devtool or its terminal (System Settings, Privacy & Security)")
	}
	return m, nil
}

// normalise lets a number be written as people write it.
func normalise(handle string) string {
	if handle = strings.ToLower(strings.TrimSpace(handle)); strings.Contains(handle, "@") {
		return handle
	}
	return strings.NewReplacer(" ", "", "\u00a0", "", "-", "", "(", "", ")", "", ".", "").Replace(handle)
}

// Name implements chat.Transport.
func (m *Messages) Name() string { return name }

// allowsChat takes the id of a chat with one person: "SERVICE;-;HANDLE".
func (m *Messages) allowsChat(id string) bool {
	service, handle, direct := strings.Cut(id, ";-;")
	return direct && (service == "iMessage" || service == "any") && slices.Contains(m.handles, normalise(handle))
}

// Destination implements chat.Transport.
func (m *Messages) Destination(ctx context.Context, wanted chat.Address) chat.Address {
	if m.allowsChat(wanted.Chat) {
		return wanted
	}
	home := chat.Address{Transport: name, Chat: "iMessage;-;" + m.handles[0]}
	// Newer systems call it "any;-;HANDLE". Without a row, the usual name stands.
	_ = m.db.QueryRowContext(ctx, `SELECT guid FROM chat WHERE lower(guid) IN (lower(?), ?) ORDER BY ROWID DESC`,
		home.Chat, "any;-;"+m.handles[0]).Scan(&home.Chat)
	return home
}

// Send implements chat.Transport. Messages tells no id, and cannot be asked to quote.
func (m *Messages) Send(ctx context.Context, to chat.Address, _, text string) (chat.Stamp, error) {
	ctx, cancel := context.WithTimeout(ctx, sendPatience)
	defer cancel()
	stamp := chat.Stamp{At: time.Now().Unix()}
	err := run.Cmd{Name: "osascript", Args: []string{"-e", script, to.Chat, marker + text}}.Run(ctx)
	exit, exited := errors.AsType[*run.ExitError](err)
	switch {
	case exited && strings.Contains(exit.Stderr, "-1743"):
		err = &chat.Failure{Err: errs.Errorf("%w", err).WithHint("allow devtool to control Messages: System Settings, Privacy & Security, Automation")}
	case exited && strings.Contains(exit.Stderr, "-1728"):
		err = &chat.Failure{Rejected: true, Err: errs.Errorf("%w", err).WithHint("Messages has no such chat yet; send it one message from your phone")}
	case errors.Is(err, run.ErrNotFound):
		err = &chat.Failure{Err: err}
	}
	return stamp, err
}
