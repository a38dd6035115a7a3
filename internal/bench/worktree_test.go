package bench

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"devtool/internal/git/gittest"
	"devtool/internal/github/githubtest"
	"devtool/internal/run"
)

// withOrigin commits the working files and publishes them to a remote in a nearby folder.
func withOrigin(repo *gittest.Scratch) {
	repo.Commit("first")
	repo.Git("gc", "-q")
	repo.Git("clone", "-q", "--bare", ".", "../origin.git")
	repo.Git("remote", "add", "origin", filepath.Join(repo.Root, "../origin.git"))
	repo.Git("fetch", "-q")
	repo.Git("remote", "set-head", "origin", "main")
}

func tenThousandFiles(b *testing.B) *gittest.Scratch {
	repo := gittest.New(b)
	for i := range 10000 {
		repo.Write(fmt.Sprintf("src/%d/%d/file%d.go", i/500, i/25, i), strings.Repeat(fmt.Sprintf("// line of file %d\n", i), 20+i%200))
	}
	withOrigin(repo)
	return repo
}

// serveIssues points devtool at a loopback GitHub that has issues 1 to 30.
func serveIssues(b *testing.B) {
	var data githubtest.Data
	for n := range 30 {
		data.Issues = append(data.Issues, githubtest.Issue{Number: n + 1, Title: "Work"})
	}
	server := githubtest.New(data)
	b.Cleanup(server.Close)
	for _, entry := range server.Env() {
		name, value, _ := strings.Cut(entry, "=")
		b.Setenv(name, value)
	}
}

// numbered is a side that makes a new worktree each round. None is removed:
// ext4 is slow to reuse the inodes of files that were just deleted.
func numbered(b *testing.B, name string, commands func(n string) []run.Cmd) side {
	round := 0
	return side{name: name, reset: func() { _ = run.Cmd{Name: "sync"}.Run(b.Context()) }, work: func() (err error) {
		round++
		for _, cmd := range commands(strconv.Itoa(round)) {
			err = errors.Join(err, cmd.Run(b.Context()))
		}
		return err
	}}
}

func plainAdd(repo *gittest.Scratch, name string) run.Cmd {
	return run.Cmd{Name: "git", Args: []string{"worktree", "add", "-q", "--no-track", "-b", name, "../" + name, "origin/main"}, Dir: repo.Root}
}

func BenchmarkWorktreeCreate(b *testing.B) {
	devtool, repo := tool(b, "devtool"), tenThousandFiles(b)
	serveIssues(b)
	compare(b, "Create a worktree of 10,000 files, without set-up", 11,
		numbered(b, "devtool worktree N", func(n string) []run.Cmd {
			return []run.Cmd{{Name: devtool, Args: []string{"worktree", n, "--no-launch"}, Dir: repo.Root}}
		}),
		numbered(b, "git worktree add", func(n string) []run.Cmd { return []run.Cmd{plainAdd(repo, "plain-"+n)} }))
}

// The tools of a typical TypeScript project, from the npm registry.
const typescriptProject = `{"name": "app", "private": true, "devDependencies": {
	"typescript": "5.6.3", "eslint": "9.14.0", "typescript-eslint": "8.14.0", "prettier": "3.3.3",
	"vitest": "2.1.5", "esbuild": "0.24.0", "@types/node": "20.17.6"}}`

func BenchmarkWorktreeNodeModules(b *testing.B) {
	if _, err := run.LookPath("npm"); err != nil {
		b.Skip("npm is not installed")
	}
	if home, err := os.UserHomeDir(); err == nil { // keep the user's registry and cache
		b.Setenv("NPM_CONFIG_USERCONFIG", cmp.Or(os.Getenv("NPM_CONFIG_USERCONFIG"), filepath.Join(home, ".npmrc")))
		b.Setenv("NPM_CONFIG_CACHE", cmp.Or(os.Getenv("NPM_CONFIG_CACHE"), filepath.Join(home, ".npm")))
	}
	devtool, repo := tool(b, "devtool"), gittest.New(b)
	serveIssues(b)
	repo.Write("package.json", typescriptProject)
	repo.Write(".gitignore", "node_modules\n")
	npm := func(dir string, args ...string) run.Cmd {
		return run.Cmd{Name: "npm", Args: append(args, "--no-audit", "--no-fund", "--prefer-offline"), Dir: dir}
	}
	if err := npm(repo.Root, "install").Run(b.Context()); err != nil {
		b.Fatal(err)
	}
	withOrigin(repo)
	compare(b, "A second worktree of an npm project, installed", 5,
		numbered(b, "devtool worktree N", func(n string) []run.Cmd {
			return []run.Cmd{{Name: devtool, Args: []string{"worktree", n, "--no-launch"}, Dir: repo.Root}}
		}),
		numbered(b, "git worktree add, npm ci with a warm cache", func(n string) []run.Cmd {
			return []run.Cmd{plainAdd(repo, "plain-"+n), npm(filepath.Join(repo.Root, "../plain-"+n), "ci")}
		}))
	// What was copied must work, or the time means nothing.
	copied := filepath.Join(repo.Root, "../repo.wt/1-work")
	for _, program := range []string{"tsc", "eslint", "esbuild", "vitest"} {
		if err := (run.Cmd{Name: filepath.Join(copied, "node_modules/.bin", program), Args: []string{"--version"}, Dir: copied}).Run(b.Context()); err != nil {
			b.Error(err)
		}
	}
}

func BenchmarkWorktreeList(b *testing.B) {
	devtool, repo := tool(b, "devtool"), tenThousandFiles(b)
	folders := []string{repo.Root}
	// Each has a commit of its own, and the default branch moves on after each.
	for n := 1; n < 20; n++ {
		out, err := run.Cmd{Name: devtool, Args: []string{"worktree", strconv.Itoa(n), "--no-launch"}, Dir: repo.Root}.Output(b.Context())
		if err != nil {
			b.Fatal(err)
		}
		folder, own := strings.TrimSpace(string(out)), fmt.Sprintf("own%d", n)
		repo.Write(fmt.Sprintf("../repo.wt/%d/%s", n, own), "work")
		repo.Git("-C", folder, "add", own)
		repo.Git("-C", folder, "commit", "-qm", "work")
		repo.Write(fmt.Sprintf("main%d", n), "more")
		repo.Commit("more")
		repo.Git("push", "-q", "origin", "main")
		folders = append(folders, folder)
	}
	statuses := side{name: "git status in each, all at once", work: func() error {
		var group errgroup.Group
		for _, folder := range folders {
			group.Go(command(b, "", run.Cmd{Name: "git", Args: []string{"status", "--porcelain=v2", "--branch"}, Dir: folder}).work)
		}
		return group.Wait()
	}}
	compare(b, "List 20 worktrees of 10,000 files", 15,
		command(b, "devtool worktree list", run.Cmd{Name: devtool, Args: []string{"worktree", "list"}, Dir: repo.Root}), statuses)
}
