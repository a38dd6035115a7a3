// Package imessage carries the relay's messages through Messages on macOS: it
// reads that program's database, and sends with osascript.
package imessage

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/config"
	"devtool/internal/errs"
	"devtool/internal/relay/chat"
	"devtool/internal/run"
)

const (
	name            = "imessage"
	driverName      = "sqlite"
	defaultDatabase = "~/Library/Messages/chat.db"
	// marker starts all that we send. In a chat with oneself our own messages come
	// back as if from the other side, and this tells them apart even after a crash.
	marker      = "🤖 "
	sendTimeout = time.Minute
)

// Apple's error numbers, as osascript prints them.
const (
	errorNotPermitted = "-1743"
	errorNoSuchObject = "-1728"
)

// script is fixed: the chat and the text reach it as arguments, never as source.
const script = `on run argv
tell application "Messages" to send (item 2 of argv) to chat id (item 1 of argv)
end run`

// Messages is a chat.Transport.
type Messages struct {
	handles []string
	db      *sql.DB
}

// Open checks that the database can be read. A relative path to it starts at dir.
func Open(ctx context.Context, settings config.IMessage, dir string) (*Messages, error) {
	if !slices.Contains(sql.Drivers(), driverName) {
		return nil, errs.Errorf("iMessage is configured, but it works only on macOS").
			WithHint("remove the settings under [relay.imessage] on this machine, and use Telegram")
	}
	m := &Messages{}
	for _, written := range settings.AllowedHandles {
		if handle := normalise(written); handle != "" {
			m.handles = append(m.handles, handle)
		}
	}
	if len(m.handles) == 0 {
		return nil, errs.Errorf("iMessage has no allowlist").WithHint("put your number or address in relay.imessage.allowed_handles")
	}
	path := config.ExpandHome(cmp.Or(settings.Database, defaultDatabase))
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if err := m.connect(ctx, path); err != nil {
		return nil, errs.Errorf("cannot read the database of Messages, %s: %w", path, err).
			WithHint("iMessage needs macOS, and Full Disk Access for devtool or its terminal (System Settings, Privacy & Security)")
	}
	return m, nil
}

func (m *Messages) connect(ctx context.Context, path string) error {
	if _, err := os.Stat(path); err != nil {
		return err
	}
	// Not "immutable", which would miss the rows that are still in the write-ahead log.
	source := url.URL{Scheme: "file", Path: filepath.ToSlash(path), RawQuery: "mode=ro&_pragma=busy_timeout(5000)"}
	db, err := sql.Open(driverName, source.String())
	if err != nil {
		return err
	}
	m.db = db
	_, err = m.newest(ctx)
	return err
}

// normalise lets a number be written as people write it.
func normalise(handle string) string {
	handle = strings.ToLower(strings.TrimSpace(handle))
	if strings.Contains(handle, "@") {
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
func (m *Messages) Send(ctx context.Context, to chat.Address, _, text string, _ ...chat.Button) (chat.Stamp, error) {
	ctx, cancel := context.WithTimeout(ctx, sendTimeout)
	defer cancel()
	stamp := chat.Stamp{At: time.Now().Unix()}
	err := run.Cmd{Name: "osascript", Args: []string{"-e", script, to.Chat, marker + text}}.Run(ctx)
	exit, exited := errors.AsType[*run.ExitError](err)
	switch {
	case exited && strings.Contains(exit.Stderr, errorNotPermitted):
		hinted := errs.Errorf("%w", err).WithHint("allow devtool to control Messages: System Settings, Privacy & Security, Automation")
		err = &chat.Failure{Err: hinted}
	case exited && strings.Contains(exit.Stderr, errorNoSuchObject):
		hinted := errs.Errorf("%w", err).WithHint("Messages has no such chat yet; send it one message from your phone")
		err = &chat.Failure{Err: hinted, Rejected: true}
	case errors.Is(err, run.ErrNotFound):
		err = &chat.Failure{Err: err}
	}
	return stamp, err
}
