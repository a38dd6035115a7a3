package agent

import (
	"slices"
	"strings"
	"testing"

	"devtool/internal/config"
)

func find(t testing.TB, settings config.Agent, name string) Runtime {
	t.Helper()
	r, err := Find(&config.Config{Settings: config.Settings{Agent: settings}}, name)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

func must(launch Launch, err error) Launch {
	if err != nil {
		panic(err)
	}
	return launch
}

func (r Runtime) fresh(prompt string) Launch {
	return must(r.interactiveLaunch(NewSession(r.Name, "", ""), prompt))
}

func TestEachRuntimeGetsItsOwnArguments(t *testing.T) {
	var none config.Agent
	codex, claude, copilot := find(t, none, "codex"), find(t, none, "claude"), find(t, none, "copilot")
	strict := config.AgentRuntime{Model: "m", DenyTools: []string{"Bash(rm *)", "Web"}}
	overridden := config.AgentRuntime{Command: []string{"npx", "cc"}, Start: []string{"--say={prompt}"}, DenyTools: []string{"Web"}}
	for _, test := range []struct {
		launch      Launch
		argv, stdin string
	}{
		{codex.fresh("fix it"), "codex|fix it", ""},
		{codex.fresh(""), "codex", ""},
		{codex.fresh("logout"), "codex|--|logout", ""},
		{codex.launch(codex.argTemplates.resume, "ID", "--yolo now"), "codex|resume|ID|--|--yolo now", ""},
		{codex.launch(codex.argTemplates.headlessResume, "ID", "go"), "codex|exec|--json|--skip-git-repo-check|resume|ID|-", "go"},
		{claude.fresh("fix {id}"), "claude|--session-id|NEW|fix {id}", ""},
		{claude.launch(claude.argTemplates.headlessResume, "ID", "go"), "claude|-p|--resume|ID|--output-format|json", "go"},
		{copilot.fresh(""), "copilot|--session-id=NEW", ""},
		{copilot.launch(copilot.argTemplates.headlessResume, "ID", "-x"), "copilot|--resume=ID|-p|-x|-s", ""},
		{
			find(t, config.Agent{Claude: strict}, "claude").launch(claude.argTemplates.resume, "ID", "go on"),
			"claude|--model|m|--disallowedTools|Bash(rm *)|--disallowedTools|Web|--resume|ID|go on", "",
		},
		{find(t, config.Agent{Claude: overridden}, "claude").fresh("{id}"), "npx|cc|--disallowedTools|Web|--say={id}", ""},
	} {
		want := strings.Split(strings.ReplaceAll(test.argv, "NEW", test.launch.SessionID), "|")
		if !slices.Equal(test.launch.Argv, want) || test.launch.Stdin != test.stdin {
			t.Errorf("got %q with input %q, want %q with %q", test.launch.Argv, test.launch.Stdin, want, test.stdin)
		}
	}
}

func TestARestrictionIsNeverDroppedQuietly(t *testing.T) {
	for want, settings := range map[string]config.AgentRuntime{
		"has no flag for it": {DenyTools: []string{"shell"}},
		"starts with a dash": {Model: "--yolo"},
	} {
		_, err := Find(&config.Config{Settings: config.Settings{Agent: config.Agent{Codex: settings}}}, "codex")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
