package agent

import (
	"path/filepath"
	"slices"
	"strings"
	"time"

	"devtool/internal/store"
)

// Receipt is a prompt that was typed into a pane, and that its agent has yet to
// own to. It is a file which the hook removes, so no prompt is kept for the purpose.
type Receipt struct {
	Name   string    `json:"name"`
	Prompt string    `json:"prompt"` // a digest
	SentAt time.Time `json:"sentAt"`
}

func (s *Sessions) receipts() store.Queue[struct{}] {
	return store.Queue[struct{}]{Dir: filepath.Join(s.dir, "receipts"), Version: 1}
}

func receiptPrefix(key, prompt string) string { return hash(key+" "+digest(prompt)) + "-" }

// Expect is called before a prompt is typed.
func (s *Sessions) Expect(session Session, prompt string) (Receipt, error) {
	r := Receipt{Name: receiptPrefix(session.Key, prompt) + store.NewName(), Prompt: digest(prompt), SentAt: time.Now()}
	return r, s.receipts().Put(r.Name, struct{}{})
}

// acknowledge settles the oldest receipt for the prompt.
func (s *Sessions) acknowledge(key, prompt string) error {
	names, err := s.receipts().Names()
	prefix := receiptPrefix(key, prompt)
	if i := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(name, prefix) }); i >= 0 {
		return s.receipts().Remove(names[i])
	}
	return err
}

// Confirmed reports whether the agent took the prompt, by its hook or its transcript.
func (s *Sessions) Confirmed(session Session, receipt Receipt) bool {
	if names, err := s.receipts().Names(); err == nil && !slices.Contains(names, receipt.Name) {
		return true
	}
	r, ok := s.runtime(session.Runtime)
	if !ok {
		return false
	}
	path, _ := r.locate(session)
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
	_ = s.receipts().Remove(receipt.Name) // one left over only makes a later prompt look unconfirmed
}
