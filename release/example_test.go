package release_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"devtool/release"
)

func ExampleCheckDir() {
	dir, cleanUp := scratchFolder()
	defer cleanUp()
	writeFile(dir, "VERSION", "1.2.0\n")
	writeFile(dir, "CHANGELOG.md", "## 1.2.0 - Unreleased\n\n- Export to CSV.\n")
	runGit(dir, "init", "--initial-branch=main")
	runGit(dir, "add", ".")
	runGit(dir, "commit", "--message=Prepare 1.2.0")

	result, err := release.CheckDir(context.Background(), dir, release.Options{
		Target: release.Target{Version: "1.2.0"},
		Only:   []string{"version", "changelog"},
	})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, gate := range result.Gates {
		if gate.Status != release.Skipped {
			fmt.Printf("%s %s: %s\n", gate.Status, gate.ID, gate.Summary)
		}
	}
	// Output:
	// pass version: 1.2.0 in VERSION
	// fail changelog: the entry for 1.2.0 still says Unreleased
}

// scratchFolder makes an empty folder, and hides the user's settings from git and devtool until cleanUp.
func scratchFolder() (dir string, cleanUp func()) {
	home, err := os.MkdirTemp("", "example")
	must(err)
	var restore []func() error
	for name, value := range map[string]string{
		"HOME": home, "XDG_CONFIG_HOME": home, "XDG_STATE_HOME": home,
		"GIT_CONFIG_GLOBAL": filepath.Join(home, "gitconfig"), "GIT_CONFIG_NOSYSTEM": "1",
	} {
		if old, ok := os.LookupEnv(name); ok {
			restore = append(restore, func() error { return os.Setenv(name, old) })
		} else {
			restore = append(restore, func() error { return os.Unsetenv(name) })
		}
		must(os.Setenv(name, value))
	}
	writeFile(home, "gitconfig", "[user]\nname = Example\nemail = example@example.com\n")
	return filepath.Join(home, "project"), func() {
		for _, undo := range restore {
			must(undo())
		}
		must(os.RemoveAll(home))
	}
}

func writeFile(dir, name, text string) {
	path := filepath.Join(dir, name)
	must(os.MkdirAll(filepath.Dir(path), 0o755))
	must(os.WriteFile(path, []byte(text), 0o644))
}

// runGit passes on no GIT_DIR or the like, which would lead git to another repository.
func runGit(dir string, args ...string) {
	git := exec.Command("git", append([]string{"-C", dir}, args...)...)
	for _, name := range []string{"PATH", "HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_NOSYSTEM"} {
		git.Env = append(git.Env, name+"="+os.Getenv(name))
	}
	must(git.Run())
}

func must(err error) {
	if err != nil {
		panic(err)
	}
}
