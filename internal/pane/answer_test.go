package pane

import (
	"os"
	"path/filepath"
	"testing"
)

// menuAgent stands in for claude: Enter picks the selected option, which it saves.
const menuAgent = `
options=("No" "Yes, and don't ask again" "Yes") at=0
stty -echo -icanon
while :; do
	printf '\033[H\033[2JDo you want to proceed?\n'
	for i in 0 1 2; do
		if [ $i = $at ]; then printf '> '; else printf '  '; fi
		echo "$((i + 1)). ${options[i]}"
	done
	read -rsn1 key
	[ -n "$key" ] || break
	read -rsn2 key
	[ "$key" = '[B' ] && at=$((at + 1))
done
printf %s "${options[at]}" >picked
printf '\033[H\033[2J'
exec cat`

// asking starts a recorder that shows screen, and clears it after one key if clears.
func (r *rig) asking(screen string, clears bool) *Target {
	r.must(os.WriteFile(filepath.Join(r.tmux.Dir, "screen"), []byte(screen+"  (shown)"), 0o600))
	prelude := "cat screen"
	if clears {
		prelude += `; dd bs=1 count=1 of=w 2>/dev/null; printf '\033[H\033[2J'`
	}
	w := r.recorder("w", prelude)
	r.tmux.WaitFor(w.Pane.ID, "(shown)")
	return w
}

func TestEachAgentGetsItsOwnKey(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		screen, key string
		allow       bool
	}{
		"claude": {claudeDialog, "\r", true}, "codex": {codexDialog, "y", true}, "copilot": {copilotDialog, "1", true},
		"deny": {claudeDialog, "\x1b", false},
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t)
			_, err := r.asking(c.screen, true).Answer(t.Context(), "", c.allow)
			r.must(err)
			r.received("w", c.key)
		})
	}
}

func TestTheSelectionIsMovedToTheOneTimeYes(t *testing.T) {
	r := newRig(t)
	w := r.spawn("w", "bash", "-c", menuAgent)
	r.tmux.WaitFor(w.Pane.ID, "3. Yes")
	_, err := w.Answer(t.Context(), "", true)
	r.must(err)
	r.received("picked", "Yes")
}

func TestNothingIsPressedWithoutTheRightDialog(t *testing.T) {
	t.Parallel()
	for want, c := range map[string]struct{ screen, id string }{
		"no permission dialog": {"Continue?\n", ""},
		"not recognised":       {"Delete everything?\n❯ 1. Yes\n  2. No\n\n", ""},
		"no one-time yes":      {"Do you want to proceed?\n❯ 1. Yes, always\n  2. No\n\n", ""},
		"a different request":  {claudeDialog, "0123"},
	} {
		t.Run(want, func(t *testing.T) {
			r := newRig(t)
			_, err := r.asking(c.screen, false).Answer(t.Context(), c.id, true)
			r.refused(err, ErrNoDialog, want)
			r.untouched("w")
		})
	}
}

func TestADialogThatStaysIsReportedAndAnsweredOnce(t *testing.T) {
	r := newRig(t)
	_, err := r.asking(codexDialog, false).Answer(t.Context(), "", true)
	r.refused(err, ErrUnconfirmed, "has not cleared")
	r.received("w", "y")
}

func TestAReplyThatLooksLikeAMenuIsSubmitted(t *testing.T) {
	r := newRig(t)
	w := r.recorder("w", `head -c 12 >/dev/null; printf '> 1. yes\n  2. no'`)
	asked := 0
	r.must(w.Send(t.Context(), Message{Text: []byte("1. yes\n2. no"), Enter: true, Accept: func(Foreground) bool {
		if asked++; asked == 2 {
			r.tmux.WaitFor(w.Pane.ID, "2. no")
		}
		return true
	}}))
	r.received("w", "\r")
}
