package bench

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/git/gittest"
	"devtool/internal/run"
	"devtool/internal/tmux/tmuxtest"
)

// BenchmarkPane has 200 workers, first all on one pane, which leaves the bare
// tmux call at its quickest, then each in a window of its own.
func BenchmarkPane(b *testing.B) {
	sink := []string{"sh", "-c", "seq 300; stty raw -echo; exec cat >/dev/null"}
	for _, layout := range []string{"one pane", "200 windows"} {
		server := tmuxtest.New(b)
		env := append(server.Env(), gittest.Env(filepath.Join(server.Dir, "home"))...)
		devtool := func(args ...string) side {
			return command(b, "devtool pane "+strings.Join(args, " "), run.Cmd{
				Name: tool(b, "devtool"), Args: append([]string{"pane"}, args...),
				Dir: server.Dir, Env: env, Unset: []string{"DEVTOOL_REGISTRY"}, Stdout: io.Discard,
			})
		}
		shell, shared := server.Session("genie"), server.Session("shared", sink...)
		for i := range 200 {
			add := devtool("register", fmt.Sprint("bd-", i), shared)
			if layout != "one pane" {
				add = devtool(append([]string{"spawn", fmt.Sprint("bd-", i), "--session", "genie", "--"}, sink...)...)
			}
			if err := add.work(); err != nil {
				b.Fatal(err)
			}
		}
		bare := command(b, "tmux display-message", run.Cmd{Name: "tmux", Args: []string{"display-message", "-p", "-t", shell, "#D"}, Env: env})
		title := "200 workers in " + layout
		for _, args := range [][]string{{"resolve", "bd-142"}, {"read", "bd-142"}, {"send", "--no-enter", "bd-142", "hello"}} {
			compare(b, title, 200, devtool(args...), bare)
		}
		for _, args := range [][]string{{"resolve", "shared"}, {"workers"}, {"exec", shell, "true"}} {
			compare(b, title, 20, devtool(args...), bare)
		}
		server.Stop()
	}
}
