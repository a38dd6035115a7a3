package agent

import (
	"bytes"
	"cmp"
	"strings"
)

// result is what a headless run printed.
type result struct{ id, answer, failure string }

func plainResult(stdout []byte) result { return result{answer: strings.TrimSpace(string(stdout))} }

func claudeResult(stdout []byte) result {
	type message struct {
		SessionID string `json:"session_id"`
		IsError   bool   `json:"is_error"`
		Subtype   string
		Result    *string
	}
	// One object; an array of them under --verbose; or either after a warning.
	messages := append(decode[[]message](stdout), decode[message](stdout))
	for line := range bytes.Lines(stdout) {
		messages = append(messages, decode[message](line))
	}
	r := plainResult(stdout)
	for _, m := range messages {
		text := *cmp.Or(m.Result, new(""))
		if m.IsError {
			r = result{id: m.SessionID, failure: cmp.Or(text, m.Subtype, "it reported an error")}
		} else if m.Result != nil {
			r = result{id: m.SessionID, answer: text}
		}
	}
	return r
}

func codexResult(stdout []byte) result {
	var r result
	understood := false
	for line := range bytes.Lines(stdout) {
		event := decode[struct {
			Type     string
			ThreadID string `json:"thread_id"`
			Item     struct{ Type, Text string }
			Error    struct{ Message string }
		}](line)
		understood = understood || event.Type != ""
		switch {
		case event.Type == "thread.started":
			r.id = event.ThreadID
		case event.Type == "item.completed" && event.Item.Type == "agent_message":
			r.answer = event.Item.Text
		case event.Type == "turn.failed":
			r.failure = cmp.Or(event.Error.Message, "the turn failed")
		}
	}
	if !understood {
		return plainResult(stdout)
	}
	return r
}
