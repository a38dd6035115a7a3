package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"devtool/internal/relay/relaytest"
)

func TestRelayLosesDoublesAndMisroutesNothingWhenKilled(t *testing.T) {
	const sessions, messages, burst = 20, 1000, 25
	w := newAgentWorld(t)
	w.Env = []string{"DEVTOOL_RELAY_CONFIRM_TIMEOUT=0s"}
	ids := make([]string, sessions)
	for i := range ids {
		ids[i] = w.start("claude", fmt.Sprint("s", i)).ID
	}
	random := rand.New(rand.NewPCG(8, 1000))
	want, unanswered := map[string][]string{}, map[int64]bool{}
	for n := 0; n < messages; {
		serving, polls := w.Serve(), w.Bot.Polls()
		for range burst {
			to, text := random.IntN(sessions), fmt.Sprintf("message %d\nits second line", n)
			unanswered[w.Bot.Post(chatUpdate{Text: fmt.Sprintf("@s%d %s", to, text)})] = true
			want[ids[to]], n = append(want[ids[to]], text), n+1
		}
		// The moment is random, but counted from when it has work in hand.
		w.eventually("a poll", func() bool { return w.Bot.Polls() > polls })
		time.Sleep(time.Duration(random.IntN(400)) * time.Millisecond)
		serving.Kill()
	}
	w.Serve()
	answers := map[int64]int{}
	for seen := 0; len(unanswered) > 0; {
		w.eventually(fmt.Sprint(len(unanswered), " more answers"), func() bool { return len(w.Bot.Sent()) > seen })
		for _, sent := range w.Bot.Sent()[seen:] {
			if delete(unanswered, sent.Reply.ID); !strings.HasPrefix(sent.Text, "(Possibly a repeat.)") {
				answers[sent.Reply.ID]++
			}
			if seen++; answers[sent.Reply.ID] > 1 || !strings.Contains(sent.Text, " to pane ") {
				t.Errorf("an answer is doubled without saying so, or is no delivery: %+v", sent)
			}
		}
	}
	w.eventually("the panes to read", func() bool { return len(w.Records(relaytest.Typed)) >= messages })
	got := map[string][]string{}
	for _, record := range w.Records(relaytest.Typed) {
		got[record.Session] = append(got[record.Session], record.Text)
	}
	for _, id := range ids {
		if !slices.Equal(got[id], want[id]) {
			t.Errorf("session %s got %q, want %q", id, got[id], want[id])
		}
	}
	w.sawOnly(relaytest.Headless)
}
