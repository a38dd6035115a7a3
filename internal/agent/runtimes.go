// Package agent knows the coding agents: how to start and resume each runtime,
// where it keeps its sessions, and what its hooks report. It only ever reads an
// agent's session files.
//
// A session is one conversation, and outlives any process. A worker (package
// pane) is a named pane. While a session's agent runs in a pane, the session
// holds a Place, which names that pane and its worker.
package agent

import "strings"

// runtimes is the table. Adding a runtime takes an entry here and a field in config.Agent.
func runtimes() []Runtime {
	return []Runtime{{
		Name: "codex",
		argTemplates: argTemplates{
			start:          []string{"{options}", "{prompt}"},
			resume:         []string{"{options}", "resume", "{id}", "{prompt}"},
			headless:       []string{"exec", "--json", "--skip-git-repo-check", "{options}", "-"},
			headlessResume: []string{"exec", "--json", "--skip-git-repo-check", "{options}", "resume", "{id}", "-"},
		},
		flags:        optionFlags{model: "--model", addDir: "--add-dir"},
		homeVariable: "CODEX_HOME",
		layout:       layout{files: codexFiles, parse: parseCodex, recordsEnds: true},
		result:       codexResult,
		daemon: daemon{
			argument: "app-server", optOut: "--no-daemon", conflict: "already has an active writer",
			queue: []string{"queue", "--resume", "--thread={id}", "--message={prompt}"},
		},
		hooks: hookFile{
			path: "hooks.json", entry: nestedEntry,
			events:   []string{"SessionStart", "UserPromptSubmit", "PermissionRequest", "PostToolUse", "Stop", "SessionEnd"},
			guarded:  []string{"PreToolUse", "UserPromptSubmit"},
			timeouts: map[string]int{"SessionEnd": 3}, // it warns of a longer one at every start
			note:     "codex ignores new hooks until you trust them: type /hooks in it",
		},
	}, {
		Name: "claude",
		// The options come first: its list flags take every word up to the next flag.
		argTemplates: argTemplates{
			start:          []string{"{options}", "--session-id", "{id}", "{prompt}"},
			resume:         []string{"{options}", "--resume", "{id}", "{prompt}"},
			headless:       []string{"{options}", "-p", "--output-format", "json", "--session-id", "{id}"},
			headlessResume: []string{"{options}", "-p", "--resume", "{id}", "--output-format", "json"},
		},
		flags: optionFlags{
			model: "--model", agent: "--agent", allow: "--allowedTools", deny: "--disallowedTools", addDir: "--add-dir",
		},
		homeVariable: "CLAUDE_CONFIG_DIR",
		layout:       layout{files: claudeFiles, parse: parseClaude},
		result:       claudeResult,
		hooks: hookFile{
			path: "settings.json", entry: nestedEntry,
			events:  []string{"SessionStart", "UserPromptSubmit", "PermissionRequest", "PostToolUse", "Stop", "StopFailure", "SessionEnd"},
			guarded: []string{"PreToolUse", "UserPromptSubmit"},
		},
	}, {
		Name: "copilot",
		argTemplates: argTemplates{
			start:          []string{"{options}", "--session-id={id}", "-i", "{prompt}"},
			resume:         []string{"{options}", "--resume={id}", "-i", "{prompt}"},
			headless:       []string{"{options}", "--session-id={id}", "-p", "{prompt}", "-s"},
			headlessResume: []string{"{options}", "--resume={id}", "-p", "{prompt}", "-s"},
		},
		flags: optionFlags{
			model: "--model", agent: "--agent", allow: "--allow-tool", deny: "--deny-tool", addDir: "--add-dir",
			prompt: []string{"-i", "-p"},
		},
		homeVariable: "COPILOT_HOME",
		layout:       layout{files: copilotFiles, parse: parseCopilot, describe: describeCopilot},
		result:       plainResult,
		hooks: hookFile{
			path: "hooks/devtool.json", entry: flatEntry, empty: "{\n  \"version\": 1\n}\n", unnamed: true,
			events:    []string{"sessionStart", "userPromptSubmitted", "notification", "postToolUse", "agentStop", "errorOccurred", "sessionEnd"},
			guarded:   []string{"preToolUse"},
			guardNote: "copilot lets no hook stop a prompt, so the guard checks only its tools",
		},
	}}
}

// otherRuntime is an agent that only the settings describe. We know nothing of its files and hooks.
func otherRuntime(name string, templates ...[]string) Runtime {
	r := Runtime{Name: name, result: plainResult, foreign: true}
	for _, template := range templates {
		for i := 1; i < len(template); i++ {
			if template[i] == "{prompt}" && strings.HasPrefix(template[i-1], "-") && template[i-1] != "--" {
				r.flags.prompt = append(r.flags.prompt, template[i-1])
			}
		}
	}
	return r
}
