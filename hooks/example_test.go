package hooks_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"

	"devtool/hooks"
)

func Example() {
	dir, cleanUp := scratchRepository()
	defer cleanUp()

	ctx := context.Background()
	repository, err := hooks.Open(ctx, dir)
	check(err)
	self, err := os.Executable() // stands in for the path of devtool
	check(err)
	changes, err := repository.Install(ctx, self)
	check(err)
	fmt.Println("wrote", changes.Files[0])

	states, err := repository.Status(ctx)
	check(err)
	fmt.Println(states[0].Hook, "runs:", states[0].Runs)
	// Output:
	// wrote .git/hooks/pre-commit
	// pre-commit runs: true
}

// scratchRepository makes an empty repository that none of the user's settings reach.
func scratchRepository() (dir string, cleanUp func()) {
	home, err := os.MkdirTemp("", "example")
	check(err)
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME"} {
		check(os.Setenv(name, home))
	}
	check(os.Setenv("GIT_CONFIG_GLOBAL", os.DevNull))
	check(os.Setenv("GIT_CONFIG_NOSYSTEM", "1"))
	dir = filepath.Join(home, "app")
	check(exec.Command("git", "init", "-q", dir).Run())
	return dir, func() { check(os.RemoveAll(home)) }
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}
