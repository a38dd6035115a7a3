package relaytest

import (
	"bufio"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/google/uuid"
	"golang.org/x/term"

	"devtool/internal/run"
)

const (
	pasteStart, pasteEnd = "\x1b[200~", "\x1b[201~"
	clearScreen          = "\x1b[2J\x1b[H"
)

const crashStatus = 3

// runInPane reads as an agent does: raw, with bracketed paste, and only Enter submits.
func (a *agent) runInPane() int {
	if a.prompt == "late" {
		time.Sleep(time.Second)
	}
	saved, err := term.MakeRaw(0)
	if err != nil {
		return 1
	}
	defer func() { _ = term.Restore(0, saved) }()
	fmt.Print("\x1b[?2004h")
	defer fmt.Print("\x1b[?2004l")
	a.hook("SessionStart", "sessionStart", object{})
	in := bufio.NewReader(os.Stdin)
	a.record(Started, a.prompt)
	for prompt := a.prompt; prompt != "exit"; a.record(Typed, prompt) {
		if prompt != "" && !strings.HasPrefix(prompt, "swallow") {
			a.takeTurn(in, prompt)
		}
		fmt.Print(clearScreen + "> ")
		if _, err = in.Peek(1); err == nil {
			a.record(Pasted, "")
			prompt, err = in.ReadString('\r')
		}
		if err != nil {
			return 1
		}
		prompt = strings.NewReplacer(pasteStart, "", pasteEnd, "", "\r", "").Replace(prompt)
	}
	return 0
}

func (a *agent) takeTurn(in *bufio.Reader, prompt string) {
	a.write("user", prompt)
	a.hook("UserPromptSubmit", "userPromptSubmitted", object{"prompt": prompt})
	switch prompt {
	case "nest":
		_ = run.Cmd{Name: "codex", Args: []string{"exec", "nested"}}.Run(context.Background())
	case "work":
		fmt.Print(clearScreen + "✻ Thinking… (esc to interrupt)")
		_, _ = in.ReadByte()
	case "choose":
		a.hook("PermissionRequest", "notification", object{"tool_name": "AskUserQuestion", "notification_type": "elicitation_dialog"})
		prompt = showMenu(in, "Which database?", "Postgres", "SQLite")
	case "crash":
		fmt.Print("panic: out of tokens\r\n")
		os.Exit(crashStatus)
	case "clear":
		a.hook("SessionEnd", "sessionEnd", object{})
		a.id = uuid.NewString()
		a.hook("SessionStart", "sessionStart", object{})
	}
	if command, ok := strings.CutPrefix(prompt, "ask "); ok {
		call := object{"tool_name": "Bash", "tool_input": object{"command": command}}
		a.hook("PermissionRequest", "notification", object{
			"tool_name": "Bash", "tool_input": call["tool_input"], "notification_type": "permission_prompt", "message": "Run " + command,
		})
		if !a.showDialog(in, command) {
			return // like an interrupt, which no hook reports
		}
		a.hook("PostToolUse", "postToolUse", call)
	}
	a.finishTurn(answerTo(prompt))
}

// showMenu gives the option at which Enter was pressed. Only the down arrow moves its pointer.
func showMenu(in *bufio.Reader, question string, options ...string) string {
	for selected := 0; ; {
		fmt.Print(clearScreen + question + "\r\n")
		for i, option := range options {
			fmt.Printf("%s %d. %s\r\n", map[bool]string{true: "❯", false: " "}[i == selected], i+1, option)
		}
		fmt.Print("\r\nEnter to select · Esc to cancel")
		switch key, err := in.ReadByte(); {
		case key == '\r' || err != nil:
			fmt.Print(clearScreen)
			return options[selected]
		case key == 'B':
			selected = (selected + 1) % len(options)
		}
	}
}

// showDialog waits for a verdict. The key "!" changes the command, and tells no hook.
func (a *agent) showDialog(in *bufio.Reader, command string) bool {
	title := map[string]string{
		"claude":  "Do you want to proceed?",
		"codex":   "Would you like to run the following command?",
		"copilot": "Do you want to run this command?",
	}[a.runtime]
	yes := map[string]byte{"claude": '\r', "codex": 'y', "copilot": '1'}[a.runtime]
	for {
		fmt.Printf("%s  %s\r\n\r\n %s\r\n ❯ 1. Yes\r\n   2. Yes, and don't ask again\r\n   3. No\r\n", clearScreen, command, title)
		switch key, err := in.ReadByte(); {
		case key == '!':
			command += " /"
		case key == yes || key == 0x1b || err != nil:
			fmt.Print(clearScreen)
			a.record(Verdict, map[bool]string{true: "yes ", false: "no "}[key == yes]+command)
			return key == yes
		}
	}
}
