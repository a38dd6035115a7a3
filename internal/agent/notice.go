package agent

import (
	"cmp"
	"context"
	"path/filepath"
	"strings"
	"time"

	"devtool/internal/store"
)

// NoticeLife is how long a notice waits for a relay.
const NoticeLife = staleAfter

// Notice tells the relay that an agent has stopped for its owner.
type Notice struct {
	Key       string    `json:"key"`
	Ref       string    `json:"ref"`
	Runtime   string    `json:"runtime"`
	Dir       string    `json:"dir"`
	At        time.Time `json:"at"`
	Text      string    `json:"text"`                // already redacted
	RequestID string    `json:"requestId,omitempty"` // set when it asks for a permission
}

// Notices is the queue that hooks add to.
func (s *Sessions) Notices() store.Queue[Notice] {
	return store.Queue[Notice]{Dir: filepath.Join(s.dir, "notices"), Version: 1}
}

// Cleaner redacts a text from a session in dir. whole is false if it had to be cut or withheld.
type Cleaner func(ctx context.Context, dir, text string) (cleaned string, whole bool)

func (r Runtime) newNotice(ctx context.Context, session Session, e Event, clean Cleaner) Notice {
	notice := Notice{Key: session.Key, Ref: cmp.Or(session.Ref, e.id), Runtime: r.Name, Dir: session.Dir, At: time.Now(), Text: e.text}
	if e.kind == permissionAsked {
		full, _ := e.target()
		notice.Text = strings.TrimPrefix(e.tool+": "+full, ": ")
		notice.RequestID = cmp.Or(session.Request, newRequest(e, nil)).ID
	} else if notice.Text == "" {
		notice.Text = r.lastAnswer(session)
	}
	cleaned, whole := clean(ctx, session.Dir, notice.Text)
	notice.Text = cleaned
	if !whole {
		notice.RequestID = "" // what cannot be shown cannot be approved
	}
	return notice
}
