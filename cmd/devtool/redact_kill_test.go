//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"devtool/internal/git/gittest"
	"devtool/internal/run"
)

// Everything that the hook changes, it changes through git. So a git that kills
// the hook before or after its nth call reaches every state a kill can leave.
func TestKillingTheHookAtAnyStepLosesNothing(t *testing.T) {
	repo := gittest.New(t)
	realGit, err := run.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	shim := t.TempDir()
	script := fmt.Sprintf(`#!/bin/sh
step() { echo >>"$STEPS"; [ "$(wc -l <"$STEPS")" -ne "$KILL_AT" ] || { kill -%d $PPID; exit 1; }; }
step; %s "$@"; status=$?; step; exit $status
`, syscall.SIGKILL, run.Quote(realGit))
	if err := os.WriteFile(filepath.Join(shim, "git"), []byte(script), 0o755); err != nil {
		t.Fatal(err)
	}
	repo.Commit("start")
	text := "token " + madeUpToken(3) + "\n"
	for step, finished := 1, false; !finished; step++ {
		repo.Write("a", text)
		repo.Write("b", text)
		repo.Git("add", "a", "b")
		env := []string{"PATH=" + shim + ":" + os.Getenv("PATH"), "STEPS=" + filepath.Join(shim, fmt.Sprint(step)), fmt.Sprint("KILL_AT=", step), "GORACE=atexit_sleep_ms=0"}
		err := run.Cmd{Name: "devtool", Args: []string{"hooks", "run", "pre-commit"}, Dir: repo.Root, Env: env}.Run(t.Context())
		if finished = err == nil; !finished && !run.Exited(err, -1) || finished && step < 8 {
			t.Fatalf("step %d: %v", step, err)
		}
		repo.Git("fsck", "--no-dangling")
		if a, b := repo.Git("show", ":a"), repo.Git("show", ":b"); a != b || finished && !strings.Contains(a, "REDACTED") {
			t.Fatalf("step %d left %q and %q staged", step, a, b)
		}
		if data, err := os.ReadFile(filepath.Join(repo.Root, "a")); string(data) != text {
			t.Fatalf("step %d left the working file as %q, %v", step, data, err)
		}
	}
}
