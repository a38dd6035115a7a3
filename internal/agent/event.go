package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
)

// MaxEvent is the size limit on a hook's input.
const MaxEvent = 32 << 20

type eventKind int

const (
	otherEvent eventKind = iota
	promptSubmitted
	permissionAsked
	toolFinished
	turnFinished
	idle
	questionAsked
	sessionEnded
)

// Event is what an agent's hook reported, in any runtime's spelling.
type Event struct {
	runtime, id     string
	dir, transcript string
	kind            eventKind
	text            string // the prompt, the answer, or a notification's wording
	tool            string
	input           json.RawMessage
}

type payload struct {
	SessionID      string `json:"session_id"`
	CamelSessionID string `json:"sessionId"`
	ThreadID       string `json:"thread-id"`
	Cwd            string `json:"cwd"`
	Transcript     string `json:"transcript_path"`
	CamelPath      string `json:"transcriptPath"`

	Name         string `json:"hook_event_name"`
	Type         string `json:"type"`
	Notification string `json:"notification_type"`

	Prompt       string          `json:"prompt"`
	Answer       string          `json:"last_assistant_message"`
	NotifyAnswer string          `json:"last-assistant-message"`
	Message      string          `json:"message"`
	Tool         string          `json:"tool_name"`
	Input        json.RawMessage `json:"tool_input"`

	Error       json.RawMessage `json:"error"` // a word, or an object with a message
	Details     string          `json:"error_details"`
	Recoverable bool            `json:"recoverable"`
	Subagent    string          `json:"agent_id"`
}

// ParseEvent reads a hook's JSON. runtime and name may be "" where it tells them itself.
func ParseEvent(runtime, name string, data []byte) (Event, error) {
	if !json.Valid(data) {
		return Event{}, errors.New("the event is not JSON")
	}
	p := decode[payload](data)
	e := Event{
		runtime: cmp.Or(runtime, p.runtime()), id: cmp.Or(p.SessionID, p.CamelSessionID, p.ThreadID),
		dir: p.Cwd, transcript: cmp.Or(p.Transcript, p.CamelPath), tool: p.Tool, input: p.Input,
		text: cmp.Or(p.Answer, p.NotifyAnswer, p.Prompt, p.Message),
	}
	if !validID(e.id) {
		return e, fmt.Errorf("the event has no usable session id: %.40q", e.id)
	}
	e.kind = p.kind(name)
	if e.kind == turnFinished && p.Error != nil {
		cause := cmp.Or(decode[struct{ Message string }](p.Error).Message, decode[string](p.Error))
		e.text = failureText(strings.Trim(cause+": "+cmp.Or(p.Details, p.Answer), ": "))
	}
	if p.Subagent != "" { // it shares its parent's id and screen, but not its transcript or its turn
		e.transcript = ""
		if e.kind != permissionAsked && e.kind != toolFinished {
			e.kind = otherEvent
		}
	}
	return e, nil
}

func failureText(cause string) string { return "The turn ended with an error: " + cause }

// kind goes by the payload's own name for the event, and else by name.
func (p payload) kind(name string) eventKind {
	switch strings.ToLower(cmp.Or(p.Name, name, p.Type)) {
	case "userpromptsubmit", "userpromptsubmitted":
		return promptSubmitted
	case "permissionrequest":
		return permissionAsked
	case "posttooluse":
		return toolFinished
	case "stop", "stopfailure", "agentstop", "agent-turn-complete":
		return turnFinished
	case "erroroccurred":
		if !p.Recoverable {
			return turnFinished
		}
	case "sessionend":
		return sessionEnded
	case "notification":
		switch cmp.Or(p.Notification, p.Type) {
		case "permission_prompt":
			return permissionAsked
		case "idle_prompt":
			return idle
		case "elicitation_dialog":
			return questionAsked
		}
	}
	return otherEvent
}

// asksQuestion reports whether the agent has a question of its own. claude asks
// one through a tool, for which it requests a permission like any other.
func (e Event) asksQuestion() bool {
	return e.kind == questionAsked || e.kind == permissionAsked && e.tool == "AskUserQuestion"
}

func (p payload) runtime() string {
	switch {
	case p.ThreadID != "" || strings.HasPrefix(filepath.Base(p.Transcript), "rollout-"):
		return "codex"
	case p.CamelSessionID != "":
		return "copilot"
	}
	return "claude"
}

// target is what a tool is asked to act on: its words for a person, and the
// part of them that a dialog shows.
func (e Event) target() (full, shown string) {
	input := decode[struct {
		Command  json.RawMessage
		FilePath string `json:"file_path"`
		URL      string
	}](e.input)
	argv := decode[[]string](input.Command)
	command := cmp.Or(decode[string](input.Command), strings.Join(argv, " "))
	switch {
	case len(argv) == 3 && strings.HasSuffix(argv[1], "c"): // bash -lc SCRIPT is shown as the script
		return command, argv[2]
	case command != "":
		return command, command
	case input.FilePath != "":
		return input.FilePath, filepath.Base(input.FilePath)
	case input.URL != "":
		return input.URL, input.URL
	}
	var compact bytes.Buffer
	_ = json.Compact(&compact, e.input) // there may be none
	return cmp.Or(e.text, compact.String()), ""
}
