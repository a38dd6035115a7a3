package main

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"devtool/internal/tmux/tmuxtest"
)

// scriptT lets tmuxtest serve a script.
type scriptT struct{ env *testscript.Env }

func (scriptT) Helper()                             {}
func (s scriptT) Cleanup(f func())                  { s.env.Defer(f) }
func (s scriptT) Fatalf(format string, args ...any) { s.env.T().Fatal(fmt.Sprintf(format, args...)) }

// withTmux gives a script a tmux server of its own, which both tmux and devtool
// pick. It starts with the first session. $SOCKET is its socket.
func withTmux(env *testscript.Env) error {
	server := tmuxtest.New(scriptT{env})
	env.Vars = append(append(env.Vars, server.Env()...), "SOCKET="+server.Socket)
	return nil
}

// untilOutput repeats a command until what it prints matches: `until '^done$' devtool pane read w`.
func untilOutput(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: until PATTERN PROGRAM [ARG...]")
	}
	pattern := regexp.MustCompile("(?m)" + args[0])
	tmuxtest.Eventually(failingScript{TestScript: ts}, args[0], func() bool {
		_ = ts.Exec(args[1], args[2:]...) // it may fail until then
		return pattern.MatchString(ts.ReadFile("stdout") + ts.ReadFile("stderr"))
	})
}

type failingScript struct {
	scriptT
	*testscript.TestScript
}

func (f failingScript) Fatalf(format string, args ...any) { f.TestScript.Fatalf(format, args...) }

func TestPane(t *testing.T) { runScripts(t, "pane", withTmux, scriptCommands{"until": untilOutput}) }
