// Package relaytest stands in for what tests cannot run: Telegram, Messages and
// the coding agents. devtool and tmux are the real ones, in a home of their own.
package relaytest

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/git/gittest"
	"devtool/internal/run"
	"devtool/internal/tmux/tmuxtest"
)

// World is one user's machine.
type World struct {
	Home string
	Dir  string // a project's folder, in which commands run
	Tmux *tmuxtest.Server
	Bot  *Bot
	Env  []string // more for the commands that follow

	t       testing.TB
	devtool string
}

// New makes a world for the program at devtool. This test binary serves as the
// stand-ins, so it must call StandIn from an init function.
func New(t testing.TB, devtool string) *World {
	t.Helper()
	server := tmuxtest.New(t)
	w := &World{Home: server.Dir, Dir: filepath.Join(server.Dir, "project"), Tmux: server, Bot: NewBot(t), t: t, devtool: devtool}
	w.Must(Install(w.Home), os.Mkdir(w.Dir, 0o755))
	w.Configure("")
	t.Cleanup(func() { // detached workers must not outlive their home
		w.Release()
		tmuxtest.Eventually(t, "the workers to finish", func() bool {
			queued, _ := filepath.Glob(w.State("relay/jobs/*.json"))
			started, _ := filepath.Glob(w.State("relay/started/*.json"))
			return len(queued)+len(started) == 0 || t.Failed()
		})
	})
	return w
}

// Must fails the test on any error.
func (w *World) Must(errs ...error) {
	w.t.Helper()
	if err := errors.Join(errs...); err != nil {
		w.t.Fatal(err)
	}
}

// State is a path in devtool's state folder.
func (w *World) State(name string) string {
	return filepath.Join(w.Home, ".local", "state", "devtool", name)
}

// Write makes a file below the home.
func (w *World) Write(name, text string) {
	w.t.Helper()
	path := filepath.Join(w.Home, name)
	w.Must(os.MkdirAll(filepath.Dir(path), 0o755), os.WriteFile(path, []byte(text), 0o755))
}

// Configure writes the user's configuration: dotted keys, beside those for the bot.
func (w *World) Configure(more string) {
	w.Write(".config/devtool/config.toml", fmt.Sprintf(`pane.enter_delay = "5ms"
relay.telegram.token = %q
relay.telegram.api_base = %q
relay.telegram.allowed_chats = [%d]
relay.telegram.allowed_senders = [%d]
%s`, Token(), w.Bot.URL, Chat, User, more))
}

// Variables cuts a process off from the agents, the bots and the settings of whoever runs the tests.
func Variables(home string) []string {
	return []string{
		"PATH=" + filepath.Join(home, "bin") + string(os.PathListSeparator) + os.Getenv("PATH"),
		"CLAUDE_CONFIG_DIR=", "CODEX_HOME=", "COPILOT_HOME=", "TELEGRAM_BOT_TOKEN=", "GORACE=atexit_sleep_ms=0", "LANG=C.UTF-8",
	}
}

// Command prepares a program to run in this world.
func (w *World) Command(name string, args ...string) run.Cmd {
	cmd := run.Cmd{Name: name, Args: args, Dir: w.Dir}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "DEVTOOL_") || strings.HasPrefix(name, "GIT_") {
			cmd.Unset = append(cmd.Unset, name)
		}
	}
	for _, env := range [][]string{gittest.Env(w.Home), w.Tmux.Env(), Variables(w.Home), w.Env} {
		cmd.Env = append(cmd.Env, env...)
	}
	return cmd
}

// Try runs devtool, and gives all that it printed and its status.
func (w *World) Try(args ...string) (output string, status int) {
	w.t.Helper()
	var out bytes.Buffer
	cmd := w.Command(w.devtool, args...)
	cmd.Stdout, cmd.Stderr = &out, &out
	err := cmd.Run(context.Background())
	if exit, ok := errors.AsType[*run.ExitError](err); ok {
		return out.String(), exit.Code
	}
	w.Must(err)
	return out.String(), 0
}

// Run is Try for a command that must succeed.
func (w *World) Run(args ...string) string {
	w.t.Helper()
	out, status := w.Try(args...)
	if status != 0 {
		w.t.Fatalf("devtool %q exited with %d:\n%s", args, status, out)
	}
	return out
}

// JSON runs a command with --json, whatever its status.
func JSON[T any](w *World, args ...string) T {
	w.t.Helper()
	out, _ := w.Try(append([]string{"--json"}, args...)...)
	var value T
	if err := json.Unmarshal([]byte(out), &value); err != nil {
		w.t.Fatalf("devtool %q: %v:\n%s", args, err, out)
	}
	return value
}

// Shell opens a pane with a shell at its prompt, and gives its id.
func (w *World) Shell(session string) string {
	w.t.Helper()
	out, err := w.Command("tmux", "-f", os.DevNull, "new-session", "-d", "-P", "-F", "#{pane_id}", "-s", session,
		"env", "PS1=shell> ", "bash", "--norc").Output(context.Background())
	w.Must(err)
	pane := strings.TrimSpace(string(out))
	w.Tmux.WaitFor(pane, "shell>")
	return pane
}

// Relay is a running `devtool relay serve`.
type Relay struct {
	Log     *run.Tail
	process *run.Process
}

// Serve starts the relay, which is killed when the test ends.
func (w *World) Serve() *Relay {
	w.t.Helper()
	r := &Relay{Log: &run.Tail{}}
	cmd := w.Command(w.devtool, "relay", "serve")
	cmd.Stdout, cmd.Stderr = r.Log, r.Log
	var err error
	r.process, err = cmd.Start(context.Background())
	w.Must(err)
	w.t.Cleanup(func() {
		r.Kill()
		if w.t.Failed() {
			w.t.Logf("the relay logged:\n%s", r.Log)
		}
	})
	return r
}

// Kill is kill -9.
func (r *Relay) Kill() { r.process.Kill() }

// AwaitLog waits until the relay has logged text.
func (w *World) AwaitLog(r *Relay, text string) {
	w.t.Helper()
	tmuxtest.Eventually(w.t, "the log to say "+text, func() bool { return strings.Contains(r.Log.String(), text) })
}
