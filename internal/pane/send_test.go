package pane

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"devtool/internal/tmux"
	"devtool/internal/tmux/tmuxtest"
)

func TestTextArrivesByteForByte(t *testing.T) {
	r := newRig(t)
	r.recorder("w", "")
	want := ""
	for _, text := range []string{
		"Enter", "up", "C-c", "0x41", "-n", "a;", `a\;`, ";", "#{pane_id} #(id) ##", "one\ntwo\r\n\n", "", "héllo 世界 🎉", "\x00\x03\x1b[A\xff",
		strings.Repeat("0123456789abcdef", 1<<16),
	} {
		r.must(r.say("w", text))
		want += text + "\r"
	}
	r.received("w", want)
	if buffers := r.tmux.Run("list-buffers"); buffers != "" {
		t.Errorf("buffers were left: %s", buffers)
	}
}

func TestLinesStayTogetherEvenInCopyMode(t *testing.T) {
	r := newRig(t)
	w := r.recorder("w", `printf '\033[?2004hbrackets'`)
	r.tmux.WaitFor(w.Pane.ID, "brackets")
	r.tmux.Run("copy-mode", "-t", w.Pane.ID)
	r.must(r.say("w", "one\ntwo"))
	r.received("w", "\x1b[200~one\ntwo\x1b[201~\r")
}

func TestTextCannotEndItsOwnPaste(t *testing.T) {
	r := newRig(t)
	r.recorder("w", "")
	if err := r.say("w", "a"+tmux.PasteEnd+"\rb"); err == nil {
		t.Error("it was sent")
	}
	r.untouched("w")
}

func TestALongLineSurvivesACanonicalTerminal(t *testing.T) {
	r := newRig(t)
	w := r.spawn("w", "sh", "-c", "stty -echo; echo ready; exec cat >w")
	r.tmux.WaitFor(w.Pane.ID, "ready")
	text := "short\n" + strings.Repeat("x", 3*maxLine) + "\n" + strings.Repeat("é", 5000)
	r.must(r.say("w", text))
	r.received("w", text+"\n")
}

func TestSynchronizedPanesGetNothing(t *testing.T) {
	r := newRig(t)
	w, other := r.recorder("w", ""), r.recorder("other", "")
	r.tmux.Run("join-pane", "-s", other.Pane.ID, "-t", w.Pane.ID)
	r.tmux.Run("set-option", "-w", "-t", w.Pane.ID, "synchronize-panes", "on")
	r.must(w.Send(t.Context(), Message{Text: []byte("a"), Keys: []string{"C-c", ";", "Up"}, Enter: true}))
	r.received("w", "a\x03;\x1b[A\r")
	r.untouched("other")
	if own := r.tmux.Run("show-options", "-p", "-t", w.Pane.ID); !w.Pane.Synchronized || strings.Contains(own, "synchronize") {
		t.Errorf("the option was not put back: %s", own)
	}
}

func TestParallelSendsNeverInterleave(t *testing.T) {
	r := newRig(t)
	r.EnterDelay = 10 * time.Millisecond
	w := r.recorder("w", "")
	var want []string
	var group sync.WaitGroup
	for i := range 20 {
		text := strings.Repeat(fmt.Sprintf("%02d", i), 500)
		want = append(want, text)
		group.Go(func() {
			if err := r.say([]string{"w", w.Pane.ID, "genie:w"}[i%3], text); err != nil {
				t.Error(err)
			}
		})
	}
	group.Wait()
	tmuxtest.Eventually(t, "every message", func() bool { return strings.Count(r.file("w"), "\r") == len(want) })
	if got := slices.Sorted(strings.FieldsSeq(r.file("w"))); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestEnterWaitsUntilABusyProgramHasReadTheText(t *testing.T) {
	r := newRig(t)
	r.EnterDelay = DefaultEnterDelay
	r.recorder("w", "sleep 1; dd bs=100 count=1 of=first 2>/dev/null")
	r.must(r.say("w", "hello"))
	r.received("first", "hello")
	r.received("w", "\r")
}

func TestInputOffIsReported(t *testing.T) {
	r := newRig(t)
	w := r.recorder("w", "")
	r.tmux.Run("select-pane", "-d", "-t", w.Pane.ID)
	r.refused(r.say("w", "lost"), ErrInputOff, "select-pane -e")
}

func TestADeadPaneThatRemainsIsNotPastedInto(t *testing.T) {
	r := newRig(t)
	r.tmux.Run("set-option", "-g", "remain-on-exit", "on")
	w := r.spawn("w", "head", "-n", "1")
	r.must(r.say("w", "bye"))
	tmuxtest.Eventually(t, "the exit", func() bool { return r.tmux.Run("display", "-p", "-t", w.Pane.ID, "#{pane_dead}") == "1" })
	r.refused(r.say("w", "hello"), ErrStale, "Worker w: pane %1 is dead. Run 'term kill w' to clean up.")
	r.refused(r.say("%1", "hello"), ErrStale)
	if buffers := r.tmux.Run("list-buffers"); buffers != "" { // which also shows that the server lives
		t.Errorf("buffers were left: %s", buffers)
	}
}

const showDialog = `printf 'Do you want to proceed?\n> 1. Yes\n  2. No\n'`

func TestADialogStopsASendUnlessForced(t *testing.T) {
	r := newRig(t)
	w := r.recorder("w", showDialog)
	r.tmux.WaitFor(w.Pane.ID, "2. No")
	r.refused(r.say("w", "1"), ErrDialog, "term orc approve w", "--force")
	r.refused(w.Send(t.Context(), Message{Keys: []string{"Enter"}}), ErrDialog)
	r.untouched("w")
}

func TestEnterDoesNotAnswerADialogThatJustOpened(t *testing.T) {
	r := newRig(t)
	w := r.recorder("w", "head -c 5 >/dev/null; "+showDialog)
	asked := 0
	err := w.Send(t.Context(), Message{Text: []byte("hello"), Enter: true, Accept: func(Foreground) bool {
		if asked++; asked == 2 { // between the text and its Enter
			r.tmux.WaitFor(w.Pane.ID, "2. No")
		}
		return true
	}})
	r.refused(err, ErrUnconfirmed, "permission dialog")
	r.untouched("w")
}

func TestAnAnsweredDialogStopsNothing(t *testing.T) {
	r := newRig(t)
	w := r.recorder("w", showDialog+"; echo done")
	r.tmux.WaitFor(w.Pane.ID, "done")
	r.must(r.say("w", "next"))
	r.received("w", "next\r")
}

func TestAcceptKeepsTextOutOfAShell(t *testing.T) {
	r := newRig(t)
	m := Message{Text: []byte("hello"), Enter: true, Accept: func(f Foreground) bool { return f.Shell == "" }}
	r.must(r.recorder("agent", "").Send(t.Context(), m))
	r.received("agent", "hello\r")
	r.must(r.say("genie", "echo up$((1+1))"))
	r.tmux.WaitFor("%0", "up2")
	r.refused(r.target("%0").Send(t.Context(), m), ErrOtherProgram, "running sh")
}
