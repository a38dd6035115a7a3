package main

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"devtool/internal/git/gittest"
)

var update = flag.Bool("update", false, "rewrite golden files")

// programs are put on the scripts' PATH. A test file adds its stand-ins from init.
var programs = map[string]func(){"devtool": main, "term": main}

func TestMain(m *testing.M) { testscript.Main(m, programs) }

type scriptCommands = map[string]func(ts *testscript.TestScript, neg bool, args []string)

// runScripts runs testdata/DIR/*.txtar against the real program and real git,
// each with a HOME of its own. setup and commands may be nil.
func runScripts(t *testing.T, dir string, setup func(*testscript.Env) error, commands scriptCommands) {
	all := scriptCommands{"exits": exits}
	for name, command := range commands {
		all[name] = command
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("testdata", dir), Cmds: all, UpdateScripts: *update, RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			home := filepath.Join(env.WorkDir, ".home")
			env.Vars = append(env.Vars, gittest.Env(home)...)
			env.Setenv("GORACE", "atexit_sleep_ms=0") // else each process of a race build lingers for a second
			if err := os.Mkdir(home, 0o755); err != nil || setup == nil {
				return err
			}
			return setup(env)
		},
	})
}

// exits is exec for a program that must end with one status: `exits 2 devtool nonsense`.
func exits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM [ARG...]")
	}
	status := 0
	if err := ts.Exec(args[1], args[2:]...); err != nil {
		var exit interface{ ExitCode() int }
		if !errors.As(err, &exit) {
			ts.Fatalf("%v", err)
		}
		status = exit.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("%s exited with %d, want %s", strings.Join(args[1:], " "), status, args[0])
	}
}

func TestFoundation(t *testing.T) { runScripts(t, "foundation", nil, nil) }
