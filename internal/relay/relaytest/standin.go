package relaytest

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"devtool/internal/run"
)

var standIns = []string{"claude", "codex", "copilot", "osascript"}

// Install links this test binary into home/bin under the name of each stand-in.
func Install(home string) error {
	self, err := os.Executable()
	errs := []error{err, os.MkdirAll(filepath.Join(home, "bin"), 0o755), os.WriteFile(filepath.Join(home, logFile), nil, 0o600)}
	for _, name := range standIns {
		errs = append(errs, os.Symlink(self, filepath.Join(home, "bin", name)))
	}
	return errors.Join(errs...)
}

// StandIn plays the program that this process was started as, and exits. In any
// other process it returns. An agent keeps its runtime's files and runs the
// hooks in its settings. It answers "echo: PROMPT", except that it takes a
// prompt's first word as an order:
//
//	say TEXT     answers TEXT
//	ask COMMAND  asks for permission to run it
//	choose       asks a question with a menu, and echoes the choice
//	swallow      does nothing, not even own to the prompt
//	nest         runs codex as a tool
//	clear        goes on as a new session
//	work         stays busy until a key is pressed
//	crash        ends with status 3
//	exit         leaves
//	late         takes over its terminal only after a second, as a first prompt
//	fail         fails, when headless
//	slow         waits for World.Release, when headless
func StandIn() {
	a := &agent{runtime: filepath.Base(os.Args[0]), home: os.Getenv("HOME")}
	if _, err := os.Stat(filepath.Join(a.home, logFile)); err != nil || !slices.Contains(standIns, a.runtime) {
		return
	}
	a.dir, _ = os.Getwd()
	if a.runtime == "osascript" {
		a.record(Script, os.Args[len(os.Args)-1])
		os.Exit(0)
	}
	if slices.Contains(os.Args, "--help") {
		fmt.Println(os.Getenv("STANDIN_HELP"))
		os.Exit(0)
	}
	if headless := a.readArguments(os.Args[1:]); headless {
		os.Exit(a.runHeadless())
	}
	os.Exit(a.runInPane())
}

type agent struct {
	runtime, home, dir string
	id, prompt         string
}

func (a *agent) readArguments(args []string) (headless bool) {
	for ; len(args) > 0; args = args[1:] {
		flag, value, _ := strings.Cut(args[0], "=")
		switch {
		case args[0] == "--":
			a.prompt, args = args[1], args[1:]
		case slices.Contains([]string{"--session-id", "--resume", "resume"}, flag):
			a.id = value
			if value == "" {
				a.id, args = args[1], args[1:]
			}
		case flag == "exec" || flag == "-p":
			headless = true
		case slices.Contains([]string{"--model", "--output-format", "--disallowedTools"}, flag):
			args = args[1:]
		case !strings.HasPrefix(flag, "-"):
			a.prompt = args[0]
		}
	}
	a.id = cmp.Or(a.id, uuid.Must(uuid.NewV7()).String())
	return headless
}

func (a *agent) record(kind Kind, text string) {
	appendLine(filepath.Join(a.home, logFile), Record{
		Kind: kind, Runtime: a.runtime, Session: a.id, Text: text, Dir: a.dir, Args: os.Args[1:], PID: os.Getpid(), Parent: os.Getppid(),
		HasToken: strings.Contains(strings.Join(os.Environ(), " "), Token()), At: time.Now(),
	})
}

func answerTo(prompt string) string {
	if text, ok := strings.CutPrefix(prompt, "say "); ok {
		return text
	}
	return "echo: " + prompt
}

func (a *agent) runHeadless() int {
	if a.prompt == "" {
		input, _ := io.ReadAll(os.Stdin)
		a.prompt = string(input)
	}
	a.record(Headless, a.prompt)
	if strings.HasPrefix(a.prompt, "fail") {
		fmt.Fprintln(os.Stderr, "not logged in")
		return 1
	}
	a.write("user", a.prompt)
	for strings.HasPrefix(a.prompt, "slow") {
		if _, err := os.Stat(filepath.Join(a.home, gateFile)); err != nil {
			break
		}
		time.Sleep(10 * time.Millisecond)
	}
	answer, out := answerTo(a.prompt), json.NewEncoder(os.Stdout)
	a.finishTurn(answer)
	switch a.runtime {
	case "claude":
		_ = out.Encode(object{"type": "result", "session_id": a.id, "result": answer})
	case "codex":
		_ = out.Encode(object{"type": "thread.started", "thread_id": a.id})
		_ = out.Encode(object{"type": "item.completed", "item": object{"type": "agent_message", "text": answer}})
	default:
		fmt.Println(answer)
	}
	return 0
}

func (a *agent) finishTurn(answer string) {
	a.write("assistant", answer)
	a.hook("Stop", "agentStop", object{"last_assistant_message": answer})
}

func (a *agent) transcript() string {
	return filepath.Join(a.home, "."+a.runtime, map[string]string{
		"claude":  "projects/" + regexp.MustCompile(`\W`).ReplaceAllString(a.dir, "-") + "/" + a.id + ".jsonl",
		"codex":   "sessions/2026/01/02/rollout-2026-01-02T03-04-05-" + a.id + ".jsonl",
		"copilot": "session-state/" + a.id + "/events.jsonl",
	}[a.runtime])
}

// write adds a message to the transcript, in the runtime's format.
func (a *agent) write(role, text string) {
	path, now := a.transcript(), time.Now().UTC().Format(time.RFC3339Nano)
	_, missing := os.Stat(path)
	switch a.runtime {
	case "claude":
		appendLine(path, object{"type": role, "cwd": a.dir, "gitBranch": "main", "timestamp": now, "message": object{"content": text}})
	case "codex":
		if missing != nil {
			appendLine(path, object{"type": "session_meta", "timestamp": now, "payload": object{"id": a.id, "cwd": a.dir}})
		}
		kind := map[string]string{"user": "user_message", "assistant": "agent_message"}[role]
		appendLine(path, object{"type": "event_msg", "timestamp": now, "payload": object{"type": kind, "message": text}})
	default:
		appendLine(path, object{"type": role + ".message", "timestamp": now, "data": object{"content": text}})
		_ = os.WriteFile(filepath.Join(filepath.Dir(path), "workspace.yaml"), fmt.Appendf(nil, "id: %s\ncwd: %s\n", a.id, a.dir), 0o600)
	}
}

// hook runs what the runtime's settings name for an event, which copilot spells in its own way.
func (a *agent) hook(event, copilotEvent string, payload object) {
	file := map[string]string{"claude": "settings.json", "codex": "hooks.json", "copilot": "hooks/devtool.json"}[a.runtime]
	var settings struct {
		Hooks map[string][]struct {
			Bash  string
			Hooks []struct{ Command string }
		}
	}
	data, _ := os.ReadFile(filepath.Join(a.home, "."+a.runtime, file))
	_ = json.Unmarshal(data, &settings)
	payload["cwd"] = a.dir
	if a.runtime == "copilot" {
		event, payload["sessionId"] = copilotEvent, a.id
		for _, name := range []string{"last_assistant_message", "tool_name", "tool_input"} {
			delete(payload, name)
		}
	} else {
		payload["hook_event_name"], payload["session_id"], payload["transcript_path"] = event, a.id, a.transcript()
	}
	input, _ := json.Marshal(payload)
	for _, entry := range settings.Hooks[event] {
		command := entry.Bash
		for _, nested := range entry.Hooks {
			command = nested.Command
		}
		_ = run.Cmd{Name: "sh", Args: []string{"-c", command}, Stdin: strings.NewReader(string(input))}.Run(context.Background())
	}
}
