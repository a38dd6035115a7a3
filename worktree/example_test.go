package worktree_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"devtool/worktree"
)

func Example() {
	dir, cleanUp := scratchRepository()
	defer cleanUp()

	ctx := context.Background()
	project, err := worktree.Open(ctx, dir, worktree.Options{
		Events: func(event worktree.Event) {
			if step, ok := event.(worktree.StepDone); ok {
				fmt.Println("done:", step.Label)
			}
		},
	})
	check(err)
	workspace, err := project.Create(ctx, worktree.CreateOptions{Target: "fix-login"})
	check(err)
	fmt.Println("ready in", filepath.Base(workspace.Path))

	// Work that is nowhere else keeps a worktree from being removed.
	check(os.WriteFile(filepath.Join(workspace.Path, "notes.txt"), nil, 0o600))
	fmt.Println(project.Remove(ctx, []string{"fix-login"}, false, nil))
	// Output:
	// done: create branch fix-login from main
	// done: check out the files
	// ready in fix-login
	// worktree fix-login has work that is nowhere else:
	// untracked files: notes.txt
}

// scratchRepository makes a repository of one commit that none of the user's settings reach.
func scratchRepository() (dir string, cleanUp func()) {
	home, err := os.MkdirTemp("", "example")
	check(err)
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"} {
		check(os.Setenv(name, home))
	}
	check(os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull))
	check(os.Setenv("GIT_CONFIG_NOSYSTEM", "1"))
	dir = filepath.Join(home, "app")
	check(exec.Command("git", "init", "-q", "-b", "main", dir).Run())
	check(exec.Command("git", "-C", dir, "-c", "user.name=Ada", "-c", "user.email=ada@example.com",
		"commit", "-q", "--allow-empty", "-m", "Start").Run())
	return dir, func() { check(os.RemoveAll(home)) }
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
