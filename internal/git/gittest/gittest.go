// Package gittest makes real scratch repositories for tests and benchmarks.
package gittest

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/git"
	"devtool/internal/run"
)

// Env cuts git and devtool off from the settings of whoever runs the tests.
func Env(home string) []string {
	return []string{
		"HOME=" + home,
		"XDG_CONFIG_HOME=" + filepath.Join(home, ".config"),
		"XDG_STATE_HOME=" + filepath.Join(home, ".local", "state"),
		"GIT_CONFIG_NOSYSTEM=1",
		"GIT_CONFIG_GLOBAL=" + filepath.Join(home, ".gitconfig"),
		"GIT_AUTHOR_NAME=Test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=Test", "GIT_COMMITTER_EMAIL=test@example.com",
		"GIT_CONFIG_COUNT=3",
		"GIT_CONFIG_KEY_0=init.defaultBranch", "GIT_CONFIG_VALUE_0=main",
		"GIT_CONFIG_KEY_1=gc.auto", "GIT_CONFIG_VALUE_1=0",
		"GIT_CONFIG_KEY_2=maintenance.auto", "GIT_CONFIG_VALUE_2=false",
	}
}

// foreignVariables start the names of what the person or the CI job that runs the tests may have set.
var foreignVariables = []string{
	"GIT_", "DEVTOOL_", "GITHUB_", "GH_",
	"CI", "GITLAB_", "TF_BUILD", "BUILD_", "SYSTEM_PULLREQUEST_", "JENKINS_", "TEAMCITY_",
}

// Isolate applies Env to this process for the length of the test.
func Isolate(t testing.TB) (home string) {
	t.Helper()
	home = t.TempDir()
	for _, entry := range os.Environ() {
		name, _, _ := strings.Cut(entry, "=")
		for _, prefix := range foreignVariables {
			if strings.HasPrefix(name, prefix) {
				t.Setenv(name, "") // restores it afterwards
				_ = os.Unsetenv(name)
			}
		}
	}
	for _, entry := range Env(home) {
		name, value, _ := strings.Cut(entry, "=")
		t.Setenv(name, value)
	}
	return home
}

// Scratch is a repository in a temporary folder. Its methods fail the test on error.
type Scratch struct {
	*git.Repo
	Home string
	t    testing.TB
}

// New isolates the test and runs `git init` with initArgs in a new folder.
func New(t testing.TB, initArgs ...string) *Scratch {
	t.Helper()
	s := &Scratch{Repo: &git.Repo{Root: filepath.Join(t.TempDir(), "repo")}, Home: Isolate(t), t: t}
	if err := os.Mkdir(s.Root, 0o755); err != nil {
		t.Fatal(err)
	}
	s.Git(append([]string{"init", "-q"}, initArgs...)...)
	repo, err := git.OpenAt(t.Context(), s.Root)
	if err != nil {
		t.Fatal(err)
	}
	s.Repo = repo
	return s
}

// Git runs git in the repository and returns its trimmed output.
func (s *Scratch) Git(args ...string) string {
	s.t.Helper()
	out, err := run.Cmd{Name: "git", Args: args, Dir: s.Root}.Output(s.t.Context())
	if err != nil {
		s.t.Fatal(err)
	}
	return strings.TrimSpace(string(out))
}

// Write creates or replaces a working file.
func (s *Scratch) Write(path, content string) {
	s.t.Helper()
	path = filepath.Join(s.Root, path)
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		s.t.Fatal(err)
	}
	if err := os.WriteFile(path, []byte(content), 0o644); err != nil {
		s.t.Fatal(err)
	}
}

// Commit commits every working file as it is.
func (s *Scratch) Commit(message string) git.ID {
	s.t.Helper()
	s.Git("add", "-A")
	s.Git("commit", "-q", "--allow-empty", "-m", message)
	return git.ID(s.Git("rev-parse", "HEAD"))
}
