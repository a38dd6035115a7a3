package realagent

import (
	"context"
	"fmt"
	"net"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/relay/relaytest"
	"devtool/internal/tmux/tmuxtest"
)

const codexSettings = `model = "scripted"
model_provider = "loop"
check_for_update_on_startup = false
[analytics]
enabled = false
[model_providers.loop]
name = "loop"
base_url = "%s/v1"
wire_api = "responses"
`

// world has the real codex, and a stand-in for Telegram.
type world struct {
	*relaytest.World
	t     *testing.T
	model *model
}

func newWorld(t *testing.T) *world {
	codex := os.Getenv("SEALED_CODEX")
	if codex == "" {
		t.Skip("run `make test-agents`")
	}
	requireOnlyLoopback(t)
	w := &world{World: relaytest.New(t, os.Getenv("SEALED_DEVTOOL")), t: t, model: &model{}}
	server := httptest.NewServer(w.model)
	t.Cleanup(server.Close)
	link := filepath.Join(w.Home, "bin", "codex")
	w.Must(os.Remove(link), os.Symlink(codex, link), w.Command("git", "init", "-q").Run(t.Context()))
	w.Write(".codex/config.toml", fmt.Sprintf(codexSettings, server.URL))
	w.Configure(`agent.default = "codex"`)
	w.Env = append(w.Env, "DEVTOOL_PANE_ENTER_DELAY=200ms")
	t.Cleanup(func() {
		if t.Failed() {
			screen, _ := w.Try("pane", "read", "job")
			t.Logf("the screen:\n%s", screen)
		}
		_, _ = w.Command("codex", "app-server", "daemon", "stop").Output(context.Background()) // there may be none
	})
	return w
}

func requireOnlyLoopback(t *testing.T) {
	interfaces, err := net.Interfaces()
	if err != nil {
		t.Fatal(err)
	}
	for _, i := range interfaces {
		if i.Flags&net.FlagUp != 0 && i.Flags&net.FlagLoopback == 0 {
			t.Fatalf("this is not sealed: %s is up", i.Name)
		}
	}
}

// until runs devtool until it prints text.
func (w *world) until(text string, args ...string) {
	w.t.Helper()
	tmuxtest.Eventually(w.t, fmt.Sprintf("%q to print %q", args, text), func() bool {
		out, _ := w.Try(args...)
		return strings.Contains(out, text)
	})
}

func (w *world) says(got string, wanted ...string) {
	w.t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			w.t.Fatalf("%q is not in:\n%s", want, got)
		}
	}
}

// ask sends a chat message, and gives the relay's answer.
func (w *world) ask(text string) string {
	w.t.Helper()
	return w.Bot.Ask(relaytest.Update{Text: text}).Text
}

// answerMenu waits for a menu in the worker "job", and picks an option.
func (w *world) answerMenu(question, number string) {
	w.t.Helper()
	w.until(question, "pane", "orc", "status", "job")
	w.Run("pane", "orc", "answer", "job", number)
}
