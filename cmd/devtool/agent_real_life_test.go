package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"devtool/internal/agent"
	"devtool/internal/relay/relaytest"
	"devtool/internal/tmux/tmuxtest"
)

func TestTheSkillNamesOnlyRealCommandsAndFlags(t *testing.T) {
	if faults := pageFaults(t, "skill.md", []byte(agent.Skill)); faults != nil {
		t.Error(faults)
	}
	if broken := strings.Replace(agent.Skill, "--any", "--first", 1); pageFaults(t, "skill.md", []byte(broken)) == nil {
		t.Error("a wrong flag is not noticed")
	}
}

// hook plays one call of an agent's hook, and gives what the agent is told.
func (w agentWorld) hook(runtime, id, fields string) string {
	return w.Run("agent", "hook", runtime, fmt.Sprintf(`{"session_id": %q, "cwd": %q, %s}`, id, w.Dir, fields))
}

func TestAQuestionGoesToTheChatAsButtons(t *testing.T) {
	w := newAgentWorld(t, "claude")
	w.Serve()
	w.start("claude", "job")
	w.Bot.Ask(chatUpdate{Text: "@job choose"})
	question := w.Bot.Await("Which database?")
	if len(question.Markup.Rows) != 2 || question.Markup.Rows[1][0].Text != "2. SQLite" {
		t.Fatalf("got %+v", question)
	}
	w.says(w.Bot.Ask(chatUpdate{Text: "@job the small one"}).Text, "text cannot answer", "1. Postgres")
	w.Bot.Post(chatUpdate{Quote: &question, Press: 1, From: relaytest.User + 1})
	w.Bot.Post(chatUpdate{Quote: &question, Press: 2})
	w.Bot.Await("Picked 2. SQLite")
	w.Bot.Await("echo: SQLite")

	// The same question again is another request.
	w.Bot.Ask(chatUpdate{Text: "@job choose"})
	tmuxtest.Eventually(t, "the menu", func() bool { return strings.Contains(w.Run("pane", "orc", "status", "job"), "2. SQLite") })
	w.says(w.Bot.Ask(chatUpdate{Text: "2", Quote: &question}).Text, "no longer open")
	w.says(w.Run("pane", "orc", "answer", "job", "1"), `Picked "Postgres"`)
}

func TestAWrappedPasteIsDeliveredAndVouchedFor(t *testing.T) {
	w := newAgentWorld(t, "claude")
	session := w.start("claude", "job")
	w.Configure(`relay.confirm_timeout = "30s"`)
	w.Serve()
	w.Bot.Post(chatUpdate{Text: "@job swallow this long message"})
	w.Saw(relaytest.Typed, "swallow this long message")
	const wrapped = `"hook_event_name": "UserPromptSubmit", "prompt": "<pasted_content id=\"1\">\n%s\n</pasted_content id=\"1\">"`
	if told := w.hook("claude", session.ID, fmt.Sprintf(wrapped, "some web page")); told != "" {
		t.Errorf("a paste that is not ours was vouched for: %s", told)
	}
	w.says(w.hook("claude", session.ID, fmt.Sprintf(wrapped, "swallow this long message")), "additionalContext", "own message")
	w.Bot.Await("Delivered")
}

func TestATurnThatDiesIsNotified(t *testing.T) {
	w := newAgentWorld(t, "claude")
	w.Serve()
	w.hook("copilot", "two", `"hook_event_name": "errorOccurred", "recoverable": true, "error": {"message": "retrying"}`)
	w.hook("copilot", "two", `"hook_event_name": "errorOccurred", "error": {"message": "signed out"}`)
	w.hook("claude", "one", `"hook_event_name": "StopFailure", "error": "rate_limit", "error_details": "try at 5"`)
	w.Bot.Await("ended with an error: signed out")
	w.Bot.Await("ended with an error: rate_limit: try at 5")
	if sent := w.Bot.Sent(); len(sent) != 2 {
		t.Errorf("got %+v", sent)
	}
}

func TestCodexIsKeptOutOfItsDaemonWhereItCanBe(t *testing.T) {
	for help, want := range map[string]bool{"--no-daemon": true, "--model": false} {
		t.Run(help, func(t *testing.T) {
			w := newAgentWorld(t, "codex")
			w.Env = append(w.Env, "STANDIN_HELP="+help)
			w.start("codex", "job")
			if args := w.Saw(relaytest.Started, "start job").Args; slices.Contains(args, "--no-daemon") != want {
				t.Errorf("with %s in its help, it got %q", help, args)
			}
		})
	}
}

func TestListingsLeaveOutSubagentsAndSecrets(t *testing.T) {
	w := newAgentWorld(t, "claude")
	const rollout = `{"type":"session_meta","payload":{"cwd":%q,"source":%s}}` + "\n" + `{"payload":{"type":"user_message","message":%q}}` + "\n"
	w.Write(".codex/sessions/2026/01/02/rollout-x-main.jsonl", fmt.Sprintf(rollout, w.Dir, `"cli"`, "use "+relaytest.Token()))
	w.Write(".codex/sessions/2026/01/02/rollout-x-helper.jsonl", fmt.Sprintf(rollout, w.Dir, `{"subagent":"review"}`, "look"))
	listed := relaytest.JSON[struct{ Sessions []agent.Row }](w.World, "agent", "list").Sessions
	if len(listed) != 1 || !strings.HasPrefix(listed[0].Summary, "use [REDACTED: ") {
		t.Errorf("got %+v", listed)
	}
	shell := w.Shell("work")
	w.Write("project/token", relaytest.Token()+"\n")
	w.says(w.Run("pane", "exec", shell, "--redact", "cat token"), "[REDACTED: ")
	if plain, masked := w.Run("pane", "read", shell), w.Run("pane", "read", shell, "--redact"); masked == plain || strings.Contains(masked, relaytest.Token()) {
		t.Errorf("got %s", masked)
	}
}

func TestAnyOtherAgentCanBeAdded(t *testing.T) {
	w := newAgentWorld(t, "claude")
	w.Write("bin/aide", "#!/bin/sh\necho \"$@\" >args; stty -icanon; printf 'aide$ '; exec cat >typed\n")
	w.Configure("agent.default = 'aide'\n[agent.aide]\nstart = ['--task', '{prompt}']\nidle = ['^aide\\$']\n")
	w.says(w.Run("agent", "new", "--label", "job", "tidy"), "Started aide session job")
	w.says(w.Run("pane", "wait", "job", "--timeout", "30s"), "done")
	if args, _ := os.ReadFile(filepath.Join(w.Dir, "args")); string(args) != "--task tidy\n" {
		t.Errorf("it got %q", args)
	}
	out, _ := w.Try("agent", "new", "aide", "--headless", "tidy")
	w.says(out, "agent.aide.headless is not set")

	w.Configure("[agent.cluade]\nmodel = 'opus'\n")
	out, _ = w.Try("agent", "list")
	w.says(out, `unknown key "agent.cluade"`, `did you mean "agent.claude"?`)
}
