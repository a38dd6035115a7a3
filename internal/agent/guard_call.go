package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"devtool/internal/guard"
	"devtool/internal/run"
)

// GuardCall is an agent's question, through a hook, whether it may go on.
type GuardCall struct {
	guard.Action
	runtime  string
	isPrompt bool
}

// toolInput is the arguments of the tools that matter, in every runtime's spelling.
type toolInput struct {
	Command    json.RawMessage // a line, or a program and its arguments
	Cmd        string
	Workdir    string
	Path       string
	FilePath   string `json:"file_path"`
	Notebook   string `json:"notebook_path"`
	OutputMode string `json:"output_mode"`
}

// ParseGuardCall reads the JSON of the hook before a tool or a prompt.
func ParseGuardCall(runtime string, data []byte) (GuardCall, error) {
	call := GuardCall{runtime: runtime}
	p := decode[struct {
		payload
		ToolName string
		ToolArgs json.RawMessage // copilot's: an object, or a string that holds one
	}](data)
	call.Dir = p.Cwd
	tool := strings.ToLower(cmp.Or(p.Tool, p.ToolName))
	if tool == "" {
		call.isPrompt = true
		call.Prompt = p.Prompt
		if !bytes.Contains(data, []byte(`"prompt"`)) {
			return call, errors.New("the event has neither a tool nor a prompt")
		}
		return call, nil
	}
	input := cmp.Or(decode[string](p.ToolArgs), string(p.ToolArgs), string(p.Input))
	call.describeTool(tool, decode[toolInput]([]byte(input)))
	return call, nil
}

func (c *GuardCall) describeTool(tool string, input toolInput) {
	isShell := slices.Contains([]string{"bash", "shell", "local_shell", "shell_command", "exec_command", "powershell"}, tool)
	isSearch := tool == "grep" || tool == "rg"
	switch {
	case isShell:
		var words []string
		for _, word := range decode[[]string](input.Command) {
			words = append(words, run.Quote(word))
		}
		c.Command = cmp.Or(decode[string](input.Command), input.Cmd, strings.Join(words, " "))
		if input.Workdir != "" {
			c.Command = "cd " + run.Quote(input.Workdir) + "\n" + c.Command
		}
	case tool == "view" || strings.Contains(tool, "read") || isSearch && input.OutputMode == "content":
		c.File = cmp.Or(input.FilePath, input.Path, input.Notebook)
	}
}

// HookReply is what a hook prints for its agent. The zero value changes nothing.
type HookReply struct {
	Specific hookOutput `json:"hookSpecificOutput,omitzero"`
	Decision string     `json:"decision,omitempty"`
	Reason   string     `json:"reason,omitempty"`
	Warning  string     `json:"systemMessage,omitempty"`
	permission
}

type hookOutput struct {
	Event   string `json:"hookEventName"`
	Context string `json:"additionalContext,omitempty"`
	permission
}

type permission struct {
	Permission string `json:"permissionDecision,omitempty"`
	Why        string `json:"permissionDecisionReason,omitempty"`
}

// Deny is the reply that stops the call.
func (c GuardCall) Deny(reason string) HookReply {
	reason = "devtool guard: " + reason
	switch {
	case c.isPrompt:
		return HookReply{Decision: "block", Reason: reason}
	case c.runtime == "copilot":
		return HookReply{permission: permission{"deny", reason}}
	}
	return HookReply{Specific: hookOutput{Event: "PreToolUse", permission: permission{"deny", reason}}}
}

// Unchecked is the reply that tells the user why the call was not checked. Denying it would keep the agent
// from mending the cause. copilot shows no warning, so it is made to ask.
func (c GuardCall) Unchecked(cause string) HookReply {
	warning := "devtool guard: this was NOT checked for secrets: " + cause
	if c.runtime == "copilot" {
		return HookReply{permission: permission{"ask", warning}}
	}
	return HookReply{Warning: warning}
}
