package bench

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"devtool/internal/git/gittest"
	"devtool/internal/run"
)

// BenchmarkGuard times the calls that an agent waits for, beside the start of the program alone.
func BenchmarkGuard(b *testing.B) {
	home := b.TempDir()
	dir := filepath.Join(home, "app")
	env := gittest.Env(home)
	source := strings.Repeat("func handle(w http.ResponseWriter, token string) { check(token) }\n", 1000)
	err := errors.Join(os.MkdirAll(filepath.Join(dir, "src"), 0o755), os.WriteFile(filepath.Join(dir, "src", "main.go"), []byte(source), 0o600),
		run.Cmd{Name: "git", Args: []string{"init", "-q"}, Dir: dir, Env: env}.Run(b.Context()))
	if err != nil {
		b.Fatal(err)
	}
	floor := command(b, "devtool version", run.Cmd{Name: tool(b, "devtool"), Args: []string{"version"}, Env: env, Stdout: io.Discard})
	for _, call := range [][2]string{
		{"a command that reads no file", `"tool_name": "Bash", "tool_input": {"command": "go test ./... && git commit -am 'Fix it'"}`},
		{"a read of 1,000 lines", `"tool_name": "Read", "tool_input": {"file_path": "src/main.go"}`},
		{"a prompt", `"prompt": "Fix the login test, and run the others"`},
	} {
		guard := floor
		guard.name = "devtool agent guard"
		guard.work = func() error {
			event := strings.NewReader(fmt.Sprintf(`{"cwd": %q, %s}`, dir, call[1]))
			out, err := run.Cmd{Name: tool(b, "devtool"), Args: []string{"agent", "guard", "claude"}, Dir: dir, Env: env, Stdin: event}.Output(b.Context())
			if len(out) > 0 {
				return fmt.Errorf("it did not pass: %s", out)
			}
			return err
		}
		compare(b, "the guard, on "+call[0], 100, guard, floor)
	}
}
