package bench

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"devtool/internal/git/gittest"
	"devtool/internal/run"
)

// These time git itself, with the hooks and the filter that devtool gives it.

func initDevtool(b *testing.B, repo *gittest.Scratch) {
	install := run.Cmd{Name: tool(b, "devtool"), Args: []string{"init"}, Dir: repo.Root}
	if err := install.Run(b.Context()); err != nil {
		b.Fatal(err)
	}
}

// committer is a side that commits a changed file of 500 lines.
func committer(b *testing.B, name string, repo *gittest.Scratch, args ...string) side {
	s := command(b, name, run.Cmd{Name: "git", Args: append([]string{"commit", "-q"}, args...), Dir: repo.Root})
	commits := 0
	s.reset = func() {
		commits++
		repo.Write("file", strings.Repeat(fmt.Sprintln("line", commits), 500))
		repo.Git("add", "-A")
	}
	return s
}

// hookedByPeer makes a repository whose pre-commit hook is a peer's scan.
func hookedByPeer(b *testing.B, peer, options string) *gittest.Scratch {
	repo := gittest.New(b)
	script := fmt.Sprintf("#!/bin/sh\nexec %s git --pre-commit --staged --no-banner --log-level error %s\n", run.Quote(peer), options)
	if err := os.WriteFile(filepath.Join(repo.Root, ".git", "hooks", "pre-commit"), []byte(script), 0o755); err != nil {
		b.Fatal(err)
	}
	return repo
}

func BenchmarkRedactCommit(b *testing.B) {
	const message = "Change the file"
	_, better, older := scanners(b)
	guarded := func() *gittest.Scratch {
		repo := gittest.New(b)
		initDevtool(b, repo)
		return repo
	}
	messageFile := filepath.Join(folderWith(b, "message", []byte(message)), "message")
	compareAdded(b, "A commit of one file", 40,
		committer(b, "git with no hook", gittest.New(b), "-m", message),
		committer(b, "devtool", guarded(), "-m", message),
		committer(b, "devtool, with the message in a file", guarded(), "-F", messageFile),
		committer(b, "betterleaks", hookedByPeer(b, better, "--regex-engine stdlib"), "-m", message),
		committer(b, "gitleaks", hookedByPeer(b, older, ""), "-m", message))
}

// notesRepo has 1,000 source files, and 100 notes that differ between the branches main and other.
// With a badge in the notes, devtool redacts them.
func notesRepo(b *testing.B, tree string, guarded bool, badge string) *gittest.Scratch {
	repo := gittest.New(b)
	stageGoFiles(b, repo, tree, 1000, 0, 1<<20)
	repo.Commit("files")
	if guarded {
		initDevtool(b, repo)
		repo.Write(".ai-team/redacted.json", `{"badge": "EMP-\\d+"}`)
	}
	for _, branch := range []string{"other", "main"} {
		repo.Git("switch", "-qC", branch)
		for i := range 100 {
			repo.Write(fmt.Sprint("notes", i, ".txt"), fmt.Sprint(badge, i, "\non ", branch, "\n"))
		}
		repo.Commit("notes")
	}
	time.Sleep(1100 * time.Millisecond) // git reads a file again while it is as new as the index
	repo.Git("status")
	return repo
}

func BenchmarkRedactedFiles(b *testing.B) {
	tree := goTree(b)
	var statuses, checkouts []side
	for _, c := range []struct {
		name string
		repo *gittest.Scratch
	}{
		{"100 files redacted", notesRepo(b, tree, true, "EMP-")},
		{"none redacted", notesRepo(b, tree, true, "no badge ")},
		{"without devtool", notesRepo(b, tree, false, "no badge ")},
	} {
		inRepo := func(args ...string) side {
			return command(b, c.name, run.Cmd{Name: "git", Args: args, Dir: c.repo.Root})
		}
		checkout := inRepo("checkout", "-q", "other")
		checkout.reset = func() { c.repo.Git("checkout", "-q", "main") }
		statuses = append(statuses, inRepo("status", "--short"))
		checkouts = append(checkouts, checkout)
	}
	compare(b, "git status among 1,100 files", 100, statuses...)
	compare(b, "git checkout that changes those 100 files", 20, checkouts...)
}
