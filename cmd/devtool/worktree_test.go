package main

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"devtool/internal/github/githubtest"
	"devtool/internal/relay/relaytest"
)

func TestWorktree(t *testing.T) { runWorktreeScripts(t, "worktree") }

// TestWorktreeWorkers runs worktrees with stand-in agents that keep files and run hooks.
func TestWorktreeWorkers(t *testing.T) {
	setup := func(env *testscript.Env) error {
		env.Setenv("TOKEN", madeUpToken(1))
		env.Vars = append(env.Vars, relaytest.Variables(env.Getenv("HOME"))...)
		return cmp.Or(relaytest.Install(env.Getenv("HOME")), withWorktrees(env))
	}
	runScripts(t, "workers", setup, scriptCommands{
		"clone": cloneSeed, "forge": startForge, "until": untilOutput, "commit": commitFile, "write": write, "holds": holds,
		"picture": picture,
	})
}

// commitFile commits one line as a file's content: `commit DIR FILE TEXT`.
func commitFile(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(ts.Exec("sh", append([]string{"-ec", `cd "$1"; echo "$3" >"$2"; git add "$2"; git commit -qm "Write $2"`, "sh"}, args...)...))
}

func TestTrust(t *testing.T) { runWorktreeScripts(t, "trust") }

// withWorktrees gives a script tmux, a folder for stand-ins, and $WT for the worktrees of app.
func withWorktrees(env *testscript.Env) error {
	bin := filepath.Join(env.WorkDir, ".bin")
	env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
	env.Setenv("DEVTOOL_WORKTREE_LAUNCH", "none") // never this machine's own editor
	env.Setenv("WT", filepath.Join(env.WorkDir, "app.wt"))
	return cmp.Or(os.Mkdir(bin, 0o755), withTmux(env))
}

func runWorktreeScripts(t *testing.T, dir string) {
	runScripts(t, dir, withWorktrees, scriptCommands{
		"clone": cloneSeed, "forge": startForge, "standin": recordingStandIns, "until": untilOutput, "commit": commitFile,
	})
}

// cloneSeed commits the folder seed, publishes it as origin.git and clones that to app.
func cloneSeed(ts *testscript.TestScript, _ bool, _ []string) {
	ts.Check(ts.Exec("sh", "-ec", `cd "$WORK"; mkdir -p seed; cd seed; echo hello >README; git init -q; git add -A; git commit -qm first
		git clone -q --bare . ../origin.git; git remote add origin "$WORK/origin.git"; git fetch -q; git clone -q ../origin.git ../app`))
}

// startForge serves the script's forge.json as GitHub.
func startForge(ts *testscript.TestScript, _ bool, args []string) {
	var data githubtest.Data
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(filepath.Join(ts.Getenv("WORK"), cmp.Or(append(args, "forge.json")...)))), &data))
	server := githubtest.New(data)
	ts.Defer(server.Close)
	for _, entry := range server.Env() {
		name, value, _ := strings.Cut(entry, "=")
		ts.Setenv(name, value)
	}
}

// recordingStandIns puts programs on PATH that add a line to $WORK/calls, each
// argument in brackets, and then run $WORK/NAME.sh if there is one.
func recordingStandIns(ts *testscript.TestScript, _ bool, names []string) {
	work := ts.Getenv("WORK")
	for _, name := range names {
		script := "#!/bin/sh\nW='" + work + "'\n" + `line="${0##*/}"; for a; do line="$line [$a]"; done; printf '%s\n' "$line" >>"$W/calls"
			if [ -f "$W/${0##*/}.sh" ]; then . "$W/${0##*/}.sh"; fi` + "\n"
		// Written by a child: a file that we held open could be busy when it is run.
		ts.Check(ts.Exec("sh", "-c", `printf %s "$1" >"$2" && chmod +x "$2"`, "sh", script, filepath.Join(work, ".bin", name)))
	}
}
