package agent

import (
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"
)

// maxSubject is how much of a command must be found in its dialog.
const maxSubject = 400

// Request is a permission that an agent is waiting for. It holds digests only,
// since a command can hold a secret.
type Request struct {
	ID   string `json:"id"`
	Call string `json:"call,omitempty"` // the tool and its target; "" where the hook does not tell

	Subject       string `json:"subject,omitempty"`
	SubjectLength int    `json:"subjectLength,omitempty"`
	// Contested means that an earlier request may still be the one on the screen.
	Contested bool `json:"contested,omitempty"`
}

func newRequest(e Event, earlier *Request) *Request {
	var id [3]byte          // short, since a person reads it
	_, _ = rand.Read(id[:]) // it never fails
	request := &Request{ID: hex.EncodeToString(id[:]), Call: e.call(), Contested: earlier != nil && e.tool != ""}
	_, shown := e.target()
	if subject := stripLayout(shown); subject != "" {
		request.SubjectLength = min(len(subject), maxSubject)
		request.Subject = hash(subject[:request.SubjectLength])
	}
	return request
}

func (e Event) call() string {
	if e.tool == "" {
		return ""
	}
	full, _ := e.target()
	return digest(e.tool + " " + full)
}

// AppearsIn reports whether a dialog's text shows what was asked for, however it is wrapped.
func (r Request) AppearsIn(dialog string) bool {
	text := stripLayout(dialog)
	for i := 0; r.SubjectLength > 0 && i+r.SubjectLength <= len(text); i++ {
		if hash(text[i:i+r.SubjectLength]) == r.Subject {
			return true
		}
	}
	return false
}

// stripLayout drops what a terminal adds or moves: white space and the lines of boxes.
func stripLayout(text string) string {
	return strings.Map(func(r rune) rune {
		drawsBox := r >= '─' && r <= '╿'
		if unicode.IsSpace(r) || unicode.IsControl(r) || drawsBox {
			return -1
		}
		return r
	}, text)
}

// digest identifies a text however it was spaced or wrapped.
func digest(text string) string { return hash(stripLayout(asTyped(text))) }

func hash(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:12])
}
