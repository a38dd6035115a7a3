//go:build unix

package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/git/gittest"
	"devtool/internal/run"
)

// killingGit kills its caller before or after the nth call that changes an index, a ref or a worktree.
const killingGit = `#!/bin/sh
step() { echo >>"$STEPS"; [ "$(wc -l <"$STEPS")" -ne "$KILL_AT" ] || { kill -9 $PPID; exit 1; }; }
case " $* " in
*" --dry-run "* | *" worktree list "*) exec REAL "$@" ;;
*" read-tree "* | *" --index-info "* | *" update-ref "* | *" worktree "* | *" branch "*) ;;
*) exec REAL "$@" ;;
esac
step; REAL "$@"; status=$?; step; exit $status
`

// branchBehindMain is a repository whose worktree "task" and main worktree each have a commit and uncommitted work.
type branchBehindMain struct {
	*gittest.Scratch
	t    *testing.T
	task string
	env  []string
}

func newBranchBehindMain(t *testing.T) branchBehindMain {
	r := branchBehindMain{Scratch: gittest.New(t), t: t, task: filepath.Join(t.TempDir(), "task")}
	r.env = []string{"DEVTOOL_WORKTREE_PATH=" + filepath.Dir(r.task) + "/{branch}", "GORACE=atexit_sleep_ms=0", "TMUX_TMPDIR=" + t.TempDir(), "TMUX="}
	r.Write("shared", "1\n2\n3\n4\n5\n6\n7\n8\n")
	r.Write("old", "old\n")
	r.Commit("first")
	if err := r.devtool(nil, "worktree", "task", "--no-launch"); err != nil {
		t.Fatal(err)
	}
	r.inTask("mine", "mine\n")
	r.Git("-C", r.task, "add", "mine")
	r.Git("-C", r.task, "commit", "-qm", "mine")
	r.Write("shared", "theirs\n2\n3\n4\n5\n6\n7\n8\n")
	r.Git("mv", "old", "new")
	r.Commit("theirs")
	r.Write("new", "edited in main\n")
	return r
}

func (r branchBehindMain) devtool(env []string, args ...string) error {
	return run.Cmd{Name: "devtool", Args: args, Dir: r.Root, Env: append(env, r.env...)}.Run(r.t.Context())
}

func (r branchBehindMain) inTask(name, text string) {
	if err := os.WriteFile(filepath.Join(r.task, name), []byte(text), 0o644); err != nil {
		r.t.Fatal(err)
	}
}

// killAtEachStep runs a command once for each place where it can be killed, runs it again, and checks the result.
func killAtEachStep(t *testing.T, args []string, prepare func(branchBehindMain), result func(branchBehindMain) string, want string) {
	realGit, err := run.LookPath("git")
	if err != nil {
		t.Fatal(err)
	}
	shim := t.TempDir()
	if err := os.WriteFile(filepath.Join(shim, "git"), []byte(strings.ReplaceAll(killingGit, "REAL", run.Quote(realGit))), 0o755); err != nil {
		t.Fatal(err)
	}
	const fewestSteps = 4
	for step, finished := 1, false; !finished; step++ {
		r := newBranchBehindMain(t)
		prepare(r)
		env := []string{"PATH=" + shim + ":" + os.Getenv("PATH"), "STEPS=" + filepath.Join(shim, fmt.Sprint(step)), fmt.Sprint("KILL_AT=", step)}
		err := r.devtool(env, args...)
		finished = err == nil
		if !finished && !run.Exited(err, -1) || finished && step <= fewestSteps {
			t.Fatalf("step %d: %v", step, err)
		}
		if !finished {
			if err := r.devtool(nil, args...); err != nil {
				t.Fatalf("after a kill at step %d: %v", step, err)
			}
		}
		if got := result(r); got != want {
			t.Fatalf("a kill at step %d left\n%s\nwant\n%s", step, got, want)
		}
	}
}

func TestASyncThatIsKilledLosesNothingAndFinishesNextTime(t *testing.T) {
	prepare := func(r branchBehindMain) {
		r.inTask("shared", "1\n2\n3\n4\n5\n6\n7\nstaged\n")
		r.Git("-C", r.task, "add", "shared")
		r.inTask("shared", "1\n2\n3\n4\n5\n6\n7\nedited\n")
		r.inTask("untracked", "untracked\n")
	}
	result := func(r branchBehindMain) string {
		onDisk, _ := os.ReadFile(filepath.Join(r.task, "shared"))
		return strings.Join(strings.Fields(fmt.Sprintln(
			r.Git("log", "--format=%s", "task"), r.Git("-C", r.task, "status", "--porcelain"), r.Git("-C", r.task, "show", ":shared"), string(onDisk))), " ")
	}
	want := "mine theirs first MM shared ?? untracked theirs 2 3 4 5 6 7 staged theirs 2 3 4 5 6 7 edited"
	killAtEachStep(t, []string{"worktree", "sync", "task"}, prepare, result, want)
}

func TestAMergeThatIsKilledLosesNothingAndFinishesNextTime(t *testing.T) {
	result := func(r branchBehindMain) string {
		left, _ := os.ReadDir(filepath.Dir(r.task))
		return strings.Join(strings.Fields(fmt.Sprintln(
			r.Git("log", "--format=%s"), r.Git("status", "--porcelain"), r.Git("branch"), r.Git("ls-files"), len(left))), " ")
	}
	killAtEachStep(t, []string{"worktree", "merge", "task", "--squash", "--yes"}, func(branchBehindMain) {}, result, "mine theirs first M new * main mine new shared 0")
}
