package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"devtool/internal/relay/relaytest"
)

func init() { relaytest.StandIn() }

func BenchmarkRelay(b *testing.B) {
	const sessions = 20
	w := relaytest.New(b, tool(b, "devtool"))
	w.Run("agent", "setup", "claude")
	w.Serve()
	for i := range sessions {
		w.Run("agent", "new", "--label", fmt.Sprint("s", i), fmt.Sprint("say ready ", i, "."))
		w.Bot.Await(fmt.Sprint("ready ", i, "."))
	}
	n := 0
	delivery := side{
		name: "update posted to text in the pane",
		work: func() error {
			n++
			w.AwaitActivity(func() { w.Bot.Post(relaytest.Update{Text: fmt.Sprintf("@s%d say turn %d.", n%sessions, n)}) })
			return nil
		},
	}
	bare := command(b, "tmux display-message", w.Command("tmux", "display-message", "-p", "x"))
	bare.reset = func() { // the turn, its hooks and its notification are over before anything else is timed
		w.Bot.Await(fmt.Sprint("turn ", n, "."))
		time.Sleep(20 * time.Millisecond)
	}
	compare(b, "Relay a message, with 20 sessions", 100, delivery, bare)
	if typed := len(w.Records(relaytest.Typed)); typed != n {
		b.Fatalf("%d of %d messages arrived", typed, n)
	}
}

func BenchmarkAgentList(b *testing.B) {
	const sessions = 5000
	w := relaytest.New(b, tool(b, "devtool"))
	record := func(role, text string) string {
		return fmt.Sprintf(`{"type":%q,"cwd":"/app","gitBranch":"main","timestamp":"2026-01-02T03:04:05Z","message":{"content":[{"type":"text","text":%q}]}}`+"\n", role, text)
	}
	w.Write("transcript", record("user", "fix the login test")+strings.Repeat(record("assistant", strings.Repeat("words ", 300)), 500))
	projects := filepath.Join(w.Home, ".claude", "projects")
	for i := range sessions { // links, so that 5 GB of transcripts take 1 MB
		path := filepath.Join(projects, fmt.Sprint("p", i%50), fmt.Sprintf("%08x-0000-4000-8000-000000000000.jsonl", i))
		w.Must(os.MkdirAll(filepath.Dir(path), 0o755), os.Link(filepath.Join(w.Home, "transcript"), path))
	}
	if listed := strings.Count(w.Run("agent", "list"), "fix the login test"); listed != sessions {
		b.Fatalf("%d sessions were listed", listed)
	}
	compare(b, "List 5,000 sessions of 1 MB each", 5,
		command(b, "devtool agent list --json", w.Command(tool(b, "devtool"), "agent", "list", "--json")),
		command(b, "wc -l of every transcript", w.Command("find", projects, "-type", "f", "-exec", "wc", "-l", "{}", "+")))
}
