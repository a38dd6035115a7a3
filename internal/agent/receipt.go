package agent

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"devtool/internal/store"
)

// Receipt is a prompt that was typed into a pane, and that its agent has yet to
// acknowledge. It is an empty file which the hook removes, so no prompt is kept for the purpose.
type Receipt struct {
	Name   string    `json:"name"`
	Prompt string    `json:"prompt"` // a digest
	SentAt time.Time `json:"sentAt"`
}

func (s *Sessions) receiptPath(name string) string {
	return filepath.Join(s.dir, "receipts", name)
}

func receiptPrefix(key, prompt string) string { return hash(key+" "+digest(prompt)) + "-" }

// NewReceipt is called before a prompt is typed.
func (s *Sessions) NewReceipt(session Session, prompt string) (Receipt, error) {
	r := Receipt{Name: receiptPrefix(session.Key, prompt) + store.NewName(), Prompt: digest(prompt), SentAt: time.Now()}
	if err := os.MkdirAll(s.receiptPath(""), 0o700); err != nil {
		return r, err
	}
	return r, os.WriteFile(s.receiptPath(r.Name), nil, 0o600)
}

// acknowledge settles the oldest receipt for the prompt. Most prompts have none.
func (s *Sessions) acknowledge(key, prompt string) (found bool, err error) {
	entries, _ := os.ReadDir(s.receiptPath(""))
	prefix := receiptPrefix(key, prompt)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			return true, os.Remove(s.receiptPath(entry.Name()))
		}
	}
	return false, nil
}

// Confirmed reports whether the agent took the prompt, by its hook or its transcript.
func (s *Sessions) Confirmed(session Session, receipt Receipt) bool {
	if _, err := os.Stat(s.receiptPath(receipt.Name)); errors.Is(err, fs.ErrNotExist) {
		return true
	}
	r, ok := s.runtime(session.Runtime)
	if !ok || r.foreign {
		return false
	}
	path, _ := r.findTranscript(session)
	f, info, err := openTranscript(path)
	if err != nil {
		return false
	}
	defer f.Close()
	if info.ModTime().Before(receipt.SentAt.Add(-clockSlack)) {
		return false
	}
	for _, line := range lastLines(f, info.Size(), headLimit) {
		e := r.layout.parse(line)
		if !e.at.IsZero() && e.at.Before(receipt.SentAt.Truncate(time.Millisecond)) {
			break
		}
		if e.prompt != "" && !e.at.IsZero() && digest(e.prompt) == receipt.Prompt {
			return true
		}
	}
	return false
}

// Discard gives up on a receipt. Afterwards it would read as confirmed.
func (s *Sessions) Discard(receipt Receipt) {
	_ = os.Remove(s.receiptPath(receipt.Name)) // one left over only makes a later prompt look unconfirmed
}
