package pane

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestTheLastLinesAreWholeHoweverTheyWrap(t *testing.T) {
	r := newRig(t)
	w := r.spawn("w", "sh", "-c", `for i in $(seq 50); do printf '%0700d\n' $i; done; echo end; exec cat`)
	r.tmux.WaitFor(w.Pane.ID, "end")
	got, err := w.Read(t.Context(), Selection{Last: 11})
	if r.must(err); len(got) != 11 || got[0] != fmt.Sprintf("%0700d", 41) || got[10] != "end" {
		t.Errorf("got %q", got)
	}
}

func TestNewLinesAreFoundAcrossTrimmingAndRedrawing(t *testing.T) {
	for name, c := range map[string]struct{ before, now, want string }{
		"nothing":            {"a b c", "a b c", ""},
		"first":              {"", "a b", "a b"},
		"appended":           {"a b", "a b c", "c"},
		"repeated":           {"a a", "a a a a", "a a"},
		"trimmed":            {"a b c d e", "c d e f g", "f g"},
		"trimmed mid-line":   {"a bbx c d e", "x c d e f", "f"},
		"a line finished":    {"a b c d", "a b c dd e", "dd e"},
		"one line redrawn":   {"a b c d", "a b X d", "X"},
		"first line redrawn": {"a b", "X b", "X"},
		"all gone":           {"a b c d", "x y", "x y"},
	} {
		if got := strings.Join(newLines(strings.Fields(c.before), strings.Fields(c.now), 2), " "); got != c.want {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestFollowLosesAndRepeatsNothingWhileHistoryIsTrimmed(t *testing.T) {
	r := newRig(t)
	r.tmux.Run("set-option", "-g", "history-limit", "200")
	w := r.spawn("w", "sh", "-c", `stty -echo; echo 0; while read -r n; do seq $((n + 1)) $((n + 90)); done`)
	var got, want []string
	enough := errors.New("enough")
	err := w.Follow(t.Context(), Selection{}, func(lines []string) error {
		if got = append(got, lines...); len(got) > 450 {
			return enough
		}
		if (len(got)-1)%90 == 0 {
			return r.say("w", got[len(got)-1])
		}
		return nil
	})
	for i := range 451 {
		want = append(want, fmt.Sprint(i))
	}
	if !errors.Is(err, enough) || !slices.Equal(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestATurnEndsAtThePromptAndNotInASilence(t *testing.T) {
	r := newRig(t)
	w := r.spawn("w", "sh", "-c", `while printf '> '; read -r line; do echo 'Working (esc to interrupt)'; sleep 1; echo "Did $line"; done`)
	r.awaitPrompt()
	turn, err := w.Converse(t.Context(), Message{Text: []byte("it"), Enter: true}, time.Minute)
	if r.must(err); turn.Activity != AtPrompt || !slices.Contains(turn.Output, "Did it") {
		t.Errorf("got %s, %q", turn.Activity, turn.Output)
	}
}

func TestAnAgentThatIsSlowToBeginIsNotTakenToHaveFinished(t *testing.T) {
	w, now := turnWatch{before: "> hello"}, time.Now()
	for i, step := range []struct {
		after  time.Duration
		status Status
		over   bool
	}{
		{0, Status{Activity: AtPrompt, screen: "> hello"}, false},
		{time.Hour, Status{Activity: AtPrompt, screen: "> hello"}, false},
		{0, Status{Activity: AtPrompt, screen: "> "}, false},
		{time.Second, Status{Activity: AtPrompt, screen: "> "}, false},
		{0, Status{Activity: Busy, working: true, screen: "working"}, false},
		{time.Hour, Status{Activity: Busy, working: true, screen: "working"}, false},
		{0, Status{Activity: Busy, NeedsInput: true, screen: "may I?"}, false},
		{time.Second, Status{Activity: Busy, NeedsInput: true, screen: "may I?"}, true},
	} {
		if now = now.Add(step.after); w.over(step.status, now) != step.over {
			t.Fatalf("step %d: got %v", i, !step.over)
		}
	}
}

func TestWatchReportsEachChangeUntilThePaneIsGone(t *testing.T) {
	r := newRig(t)
	w := r.spawn("w", "sh", "-c", `read x; printf 'Sure? [y/N] '; read x; printf '> '; read x`)
	var got []string
	r.must(w.Watch(t.Context(), func(s Status) error {
		if seen := fmt.Sprint(s.Activity, " ", s.NeedsInput); !slices.Contains(got, seen) { // it is active again between two questions
			if got = append(got, seen); s.Activity != Orphaned {
				return r.say("w", "y")
			}
		}
		return nil
	}))
	if want := []string{"active false", "active true", "inactive false", "orphaned false"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
