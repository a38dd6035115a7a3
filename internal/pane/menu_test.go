package pane

import (
	"slices"
	"strings"
	"testing"

	"devtool/internal/tmux"
)

// The codex screens are as version 0.169.0 draws them, with other words. The rest are model-written.
const (
	codexTrust = `  Folder access

  Trust this folder? Files here can be run, subject to your
  settings. The choice is saved.

› 1. Trust and continue
  2. Back

  enter continue · esc back
`
	codexIdle   = "› earlier\n  message\n\n• Done.\n\n› Ask Codex to do anything\n\n  model · ~/app\n"
	claudeTrust = "────────────\n Is this a project you trust?\n\n ❯ No, exit\n   Yes, I trust this folder\n\n Enter to confirm · Esc to cancel\n"
)

func TestAnyMenuWithAPointerIsADialog(t *testing.T) {
	for screen, want := range map[string]Dialog{
		codexTrust:  {Title: "Trust this folder?", Options: []string{"Trust and continue", "Back"}},
		claudeTrust: {Title: "Is this a project you trust?", Options: []string{"No, exit", "Yes, I trust this folder"}},
		"Which database?\n\n❯ 1. Postgres\n     Scales\n  2. SQLite\n────────\n  3. Chat about this\n\nEnter to select · Esc to cancel\n": {
			Title: "Which database?", Options: []string{"Postgres Scales", "SQLite", "Chat about this"},
		},
		"  Hooks need review\n\n  1. Review\n› 2. Trust all\n": {Title: "Hooks need review", Options: []string{"Review", "Trust all"}},
		"? Pick a template\n  vanilla\n❯ vue\n  react\n":       {Title: "Pick a template", Options: []string{"vanilla", "vue", "react"}},
	} {
		got := dialogIn(screen)
		if got == nil || got.Title != want.Title || !slices.Equal(got.Options, want.Options) || got.AsksPermission() {
			t.Errorf("%s\ngives %+v", screen, got)
		}
	}
}

func TestAnInputLineIsNoMenu(t *testing.T) {
	for _, screen := range []string{
		codexIdle,
		"› a draft of\n  two lines\n\n  model · ~/app\n",
		"────────\n❯ a draft of\n  two lines\n────────\n  Enter to send\n",
		"> hello\n  ? for shortcuts\n",
		"> quoted\n  text\nand an answer\n",
		claudeTrust + "$ \n",
	} {
		if got := dialogIn(screen); got != nil {
			t.Errorf("%s\ngives %+v", screen, got)
		}
	}
}

func TestTheFurtherPermissionTitles(t *testing.T) {
	for title, agent := range map[string]string{
		"Do you want to allow Claude to fetch this content?": "claude",
		"Do you want to allow this connection?":              "claude",
		"Do you want to edit main.go?":                       "copilot",
	} {
		if d := dialogIn(title + "\n❯ 1. Yes\n  2. No\n"); d == nil || d.Agent != agent {
			t.Errorf("%s gives %+v", title, d)
		}
	}
}

func TestASpinnerMeansWorkWhateverItsWords(t *testing.T) {
	for line, working := range map[string]bool{
		"✻ Herding… (8m 39s · ↓ 834 tokens)": true,
		"· Reticulating splines…":            true,
		"* Pondering... (3s)":                true,
		"⠙ Loading":                          true,
		"• Planning (12s • 3 files)":         true,
		"◉ Thinking (Esc to cancel)":         true,
		"✻ Worked for 8m 39s":                false,
		"● The tests pass (12s)":             false,
		"● Still to do:\n  * more…":          false,
		"✻ Herding…\n● Done.":                false,
	} {
		status := defaultReader().observe(tmux.View{Text: line + "\n\n" + inputBox}, Foreground{line: terminalMode{known: true}})
		if (status.Activity == Busy) != working {
			t.Errorf("%s: %s", line, status.Activity)
		}
	}
}

func TestSignsCanDescribeAnotherAgent(t *testing.T) {
	r := newReader([]Signs{{Agent: "aide", PermissionTitles: []string{"May I"}, Working: []string{"^busy"}, Idle: []string{`^aide\$`}}})
	look := func(screen string) Status {
		return r.observe(tmux.View{Text: screen}, Foreground{line: terminalMode{known: true}})
	}
	if look("aide$").Activity != AtPrompt || look("busy\n  aide$").Activity != Busy || look("May I?\n> 1. Yes\n  2. No").Dialog.Agent != "aide" {
		t.Error("the signs were not followed")
	}
}

func TestTextNeverAnswersAMenuButKeysDo(t *testing.T) {
	t.Parallel()
	for name, screen := range map[string]string{"numbered": codexTrust, "plain": claudeTrust, "below history": codexIdle + "\n" + codexTrust} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			w := r.asking(crlf(screen), false)
			r.refused(r.say("w", "do not trust this folder"), ErrDialog, "text cannot answer")
			r.must(w.Send(t.Context(), Message{Keys: []string{"Escape"}}))
			r.received("w", "\x1b")
		})
	}
}

func crlf(screen string) string { return strings.ReplaceAll(screen, "\n", "\r\n") }

func TestChoosePicksOnlyFromTheMenuThatWasMeant(t *testing.T) {
	r := newRig(t)
	w := r.spawn("w", "bash", "-c", menuAgent)
	r.tmux.WaitFor(w.Pane.ID, "3. Yes")
	_, err := w.Choose(t.Context(), "0123", 2)
	r.refused(err, ErrNoDialog, "a different menu")
	_, err = w.Choose(t.Context(), "", 4)
	r.refused(err, ErrNoDialog, "options 1 to 3")
	_, err = w.Choose(t.Context(), "", 2)
	r.must(err)
	r.received("picked", "Yes, and don't ask again")
}

func TestAMessageIsNotJoinedToADraft(t *testing.T) {
	t.Parallel()
	const rule = `────────\r\n`
	for name, c := range map[string]struct {
		screen  string
		isDraft bool
	}{
		"at the cursor":          {`❯ delete the backups, but`, true},
		"of two paragraphs":      {`› delete\r\n\r\n  the backups`, true},
		"in a box":               {`\033[2m` + rule + `❯ \033[0mbackups\r\n` + rule, true},
		"a dim suggestion":       {rule + `❯ \033[7mr\033[0;2memove the backups\033[0m\r\n` + rule, false},
		"a grey hint":            {`› \033[38;2;128;128;128mask about backups\033[0m`, false},
		"a REPL that wants more": {`> function backups() {\r\n| `, false},
		"an earlier message":     {`> list the backups\r\nworking`, false},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			w := r.recorder("w", "printf '\\033[H\\033[2J"+c.screen+"'")
			r.tmux.WaitFor(w.Pane.ID, "backups")
			err := r.say("w", "carry on")
			if !c.isDraft {
				r.must(err)
				return
			}
			r.refused(err, ErrDraft, "unsent text")
			r.must(w.Send(t.Context(), Message{Text: []byte("ours, ")}))
			r.must(r.say("w", "finished"))
			r.received("w", "ours, finished\r")
		})
	}
}
