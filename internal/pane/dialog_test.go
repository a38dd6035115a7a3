package pane

import (
	"strings"
	"testing"

	"devtool/internal/tmux"
)

// These screens are model-written from descriptions of the agents; none was captured from one.
const (
	claudeDialog = `● I will clean up.
────────────────────────────────────────
 Bash command

   rm -rf build

 Do you want to proceed?
 ❯ 1. Yes
   2. Yes, and don't ask again for rm
      commands in /repo
   3. No, and tell Claude what to do

 Esc to cancel · Tab to amend
`
	narrowDialog = `╭──────────────╮
│ rm -rf build │
│ Do you want  │
│ to proceed?  │
│ ❯ 1. Yes     │
│      and do  │
│      not ask │
│   2. Yes     │
│   3. No      │
╰──────────────╯
Press enter to
confirm or esc
to cancel
`
	codexDialog = `  Would you like to run the following command?

  $ git push

› 1. Yes, proceed (y)
  2. Yes, and don't ask again for this command (a)
  3. No, and tell Codex what to do differently (esc)

  Press enter to confirm or esc to cancel
`
	copilotDialog = `╭────────────────────────────────────╮
│ ╭────────────────────────────────╮ │
│ │ npm install                    │ │
│ ╰────────────────────────────────╯ │
│ Do you want to run this command?   │
│                                    │
│ ❯ 1. Yes                           │
│   2. Yes, and approve npm for the  │
│      rest of the running session   │
│   3. No (Esc)                      │
╰────────────────────────────────────╯
`
	inputBox = "────────────\n❯ \n────────────\n  ? for shortcuts\n"
)

func dialogIn(screen string) *Dialog {
	return defaultReader().findDialog(parseScreen(screen), terminalMode{known: true})
}

func TestDialogsAreRecognisedWithTheirOneTimeYes(t *testing.T) {
	for name, c := range map[string]struct {
		screen, agent, holds string
		once                 int
	}{
		"claude":         {claudeDialog, "claude", "rm -rf build", 0},
		"narrow":         {narrowDialog, "claude", "rm -rf build", 1},
		"codex":          {codexDialog, "codex", "git push", 0},
		"copilot":        {copilotDialog, "copilot", "npm install", 0},
		"after another":  {claudeDialog + "done\n" + codexDialog, "codex", "git push", 0},
		"no comes first": {"Do you want to proceed?\n❯ 1. No\n  2. Yes, and don't ask again\n  3. Yes\n", "claude", "", 2},
		"only for good":  {"Do you want to proceed?\n❯ 1. Yes, allow all edits\n  2. No\n", "claude", "", -1},
		"unknown":        {"Do you trust this folder?\n❯ 1. Yes\n  2. No\n", "", "trust", 0},
	} {
		d := dialogIn(c.screen)
		if d == nil || d.Agent != c.agent || d.oneTimeYes() != c.once || !strings.Contains(d.Text, c.holds) {
			t.Errorf("%s: got %+v", name, d)
		}
	}
}

func TestWhatOnlyLooksLikeADialogIsNone(t *testing.T) {
	for name, screen := range map[string]string{
		"empty":          "",
		"answered":       claudeDialog + "Running it.\n",
		"quoted":         claudeDialog + inputBox,
		"above a shell":  codexDialog + "$ \n",
		"only the title": "Do you want to proceed?\n",
		"a list":         "Answers:\n  1. Yes\n  2. No\n",
		"being typed":    "Do you want to proceed?\n────────────\n❯ 1. yes\n  2. no\n────────────\n",
	} {
		if d := dialogIn(screen); d != nil {
			t.Errorf("%s: got %+v", name, d)
		}
	}
}

func TestADialogsIdFollowsTheRequestAndNotTheSelection(t *testing.T) {
	id := func(from ...string) string {
		return dialogIn(strings.NewReplacer(from...).Replace(claudeDialog)).ID
	}
	if id("❯ 1", "  1", "  3.", "❯ 3.", "I will", "I shall") != id() || id("build", "src") == id() {
		t.Error("the id does not stand for the request")
	}
}

func TestStateIsWhatCanBeSeen(t *testing.T) {
	raw, lines := terminalMode{known: true}, terminalMode{known: true, canonical: true, echo: true}
	for name, c := range map[string]struct {
		screen     string
		foreground Foreground
		state      Activity
		needsInput bool
	}{
		"a prompt":              {"$ ", Foreground{Shell: "bash", line: raw}, AtPrompt, false},
		"a prompt below a menu": {claudeDialog + " ~ ", Foreground{Shell: "zsh", line: raw}, AtPrompt, false},
		"a builtin":             {"$ read x\n", Foreground{Shell: "bash", line: lines}, Busy, false},
		"a silent program":      {"", Foreground{line: lines}, Busy, false},
		"npm":                   {"> app@1.0.0 build\n> tsc", Foreground{line: lines}, Busy, false},
		"a REPL":                {">>> ", Foreground{line: lines}, AtPrompt, false},
		"an idle agent":         {"● Done.\n" + inputBox, Foreground{line: raw}, AtPrompt, false},
		"a busy agent":          {"✻ Thinking… (esc to\ninterrupt)\n  ⎿ a to-do\n" + inputBox, Foreground{line: raw}, Busy, false},
		"an agent that was":     {"Working (esc to interrupt)\nDone.\n> ", Foreground{line: raw}, AtPrompt, false},
		"a dialog":              {codexDialog, Foreground{line: raw}, Busy, true},
		"yes or no":             {"Continue? [Y/n] ", Foreground{line: lines}, Busy, true},
		"a password":            {"Password: ", Foreground{line: terminalMode{known: true, canonical: true}}, Busy, true},
		"a heading":             {"Compiling: ", Foreground{line: lines}, Busy, false},
	} {
		view := tmux.View{Text: c.screen, Pane: tmux.Pane{CursorX: len(c.screen) - 1 - strings.LastIndexByte(c.screen, '\n')}}
		if got := defaultReader().observe(view, c.foreground); got.Activity != c.state || got.NeedsInput != c.needsInput {
			t.Errorf("%s: got %s, needsInput %v", name, got.Activity, got.NeedsInput)
		}
	}
}

func FuzzScreen(f *testing.F) {
	for _, screen := range []string{claudeDialog, narrowDialog, codexDialog, copilotDialog, "> 1. Yes\n2. No"} {
		f.Add(screen)
	}
	f.Fuzz(func(t *testing.T, screen string) {
		d := defaultReader().observe(tmux.View{Text: screen, Pane: tmux.Pane{CursorX: 1}}, Foreground{}).Dialog
		if d != nil && (d.selected >= len(d.Options) || d.oneTimeYes() >= 0 && !saysYes(d.Options[d.oneTimeYes()])) {
			t.Errorf("got %+v", d)
		}
	})
}
