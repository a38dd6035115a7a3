package relay

import (
	"context"
	"os"
	"testing"

	"devtool/internal/config"
	"devtool/internal/git/gittest"
	"devtool/internal/pane"
	"devtool/internal/relay/chat"
)

func scratchRelay(t *testing.T) *Relay {
	settings := config.Defaults()
	gittest.Isolate(t)
	settings.Agent.Claude.Home, settings.Agent.Codex.Home, settings.Agent.Copilot.Home = t.TempDir(), t.TempDir(), t.TempDir()
	client, err := pane.Open(t.TempDir() + "/no-server")
	if err != nil {
		t.Fatal(err)
	}
	r, err := New(Options{
		Settings: settings, Panes: client, Logf: t.Logf,
		Redactor: func(context.Context, string) (func(string) string, error) {
			return func(s string) string { return s }, nil
		},
	})
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// obstruct puts a file where a folder must be made, which stops root too.
func obstruct(t *testing.T, r *Relay, dir string) (remove func()) {
	if err := os.MkdirAll(r.dir, 0o700); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(dir, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return func() { _ = os.Remove(dir) }
}

var forAGhost = chat.Message{From: chat.Address{Transport: "test", Chat: "1"}, Text: "@ghost hello", Cursor: "after it"}

func TestAMessageThatCannotBeKeptIsNotAcknowledged(t *testing.T) {
	r := scratchRelay(t)
	obstruct(t, r, r.staged().Dir)
	_, err := r.accept(t.Context(), forAGhost)
	if at, _ := r.cursors().Get("test"); err == nil || at.Position != "" {
		t.Errorf("got %v, with the cursor at %q", err, at.Position)
	}
}

func TestAMessageThatWasLeftStagedIsFinishedOnce(t *testing.T) {
	r := scratchRelay(t)
	remove := obstruct(t, r, r.cursors().Dir)
	if _, err := r.accept(t.Context(), forAGhost); err != nil {
		t.Fatal(err)
	}
	if _, err := r.accept(t.Context(), forAGhost); err == nil {
		t.Error("a later message overtook it")
	}
	remove()
	for range 2 {
		if err := r.sweep(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	at, _ := r.cursors().Get("test")
	answers, _ := r.outbox("test").Names()
	if choice, _ := r.pending(); at.Position != "after it" || len(answers) != 1 || choice.Text != "hello" {
		t.Errorf("cursor %q, answers %q, choice %+v", at.Position, answers, choice)
	}
}

func TestADamagedJobIsSetAsideAndReported(t *testing.T) {
	r := scratchRelay(t)
	if err := r.jobs().Put("1@key", entry{}); err != nil {
		t.Fatal(err)
	}
	if err := os.WriteFile(r.jobs().Dir+"/1@key.json", []byte(`{"job":`), 0o600); err != nil {
		t.Fatal(err)
	}
	if err := r.Work(t.Context(), "key"); err != nil {
		t.Fatal(err)
	}
	status, _ := r.Status(t.Context())
	if _, err := os.Stat(r.started().Dir + "/1@key.json.damaged"); err != nil || status.LastError == nil || status.Queue.ToAgents != 0 {
		t.Errorf("got %+v, %v", status, err)
	}
}
