package main

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// madeUpToken has a GitHub token's shape. It is built here so that no file holds one.
func madeUpToken(seed uint64) string {
	const digits = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789"
	random, token := rand.New(rand.NewPCG(seed, seed)), []byte("ghp_")
	for range 36 {
		token = append(token, digits[random.IntN(len(digits))])
	}
	return string(token)
}

func runRedactScripts(t *testing.T, dir string) {
	setup := func(env *testscript.Env) error {
		env.Setenv("TOKEN", madeUpToken(1))
		env.Setenv("TOKEN2", madeUpToken(2))
		env.Setenv("PASSWORD", madeUpToken(3)[len("ghp_"):][:20])
		env.Setenv("GIT_EDITOR", "true")
		return nil
	}
	runScripts(t, dir, setup, scriptCommands{"guarded": guarded, "write": write, "holds": holds, "clean": clean})
}

func TestRedact(t *testing.T) { runRedactScripts(t, "redact") }
func TestHooks(t *testing.T)  { runRedactScripts(t, "hooks") }

// guarded makes and enters a repository with the hooks, a phone pattern and one
// commit: `guarded DIR [GIT-INIT-ARG...]`.
func guarded(ts *testscript.TestScript, _ bool, args []string) {
	must := func(program string, args ...string) { ts.Check(ts.Exec(program, args...)) }
	must("git", append([]string{"init", "-q"}, args...)...)
	ts.Check(ts.Chdir(args[0]))
	must("devtool", "init")
	must("git", "add", ".gitignore", ".github")
	must("git", "commit", "-qnm", "start")
	const patterns = `{"phone-us": "\\(?(\\d{3})\\)?[\\s.-]?(\\d{3})[\\s.-]?(\\d{4})"}`
	ts.Check(os.WriteFile(ts.MkAbs(".ai-team/redacted.json"), []byte(patterns), 0o600))
}

// unescape reads Go's escapes, and @ as the phone pattern's placeholder.
func unescape(ts *testscript.TestScript, text string) string {
	plain, err := strconv.Unquote(`"` + strings.NewReplacer(`"`, `\"`, "@", "[REDACTED: phone-us]").Replace(text) + `"`)
	ts.Check(err)
	return plain
}

// write makes a file: `write PATH TEXT`.
func write(ts *testscript.TestScript, _ bool, args []string) {
	path := ts.MkAbs(unescape(ts, args[0]))
	ts.Check(os.MkdirAll(filepath.Dir(path), 0o755))
	ts.Check(os.WriteFile(path, []byte(unescape(ts, args[1])), 0o644))
}

// holds compares a working file, or a blob given as REV:PATH, byte for byte: `holds WHAT TEXT`.
func holds(ts *testscript.TestScript, _ bool, args []string) {
	name := unescape(ts, args[0])
	if strings.Contains(name, ":") {
		ts.Check(ts.Exec("git", "cat-file", "blob", name))
		name = "stdout"
	}
	if got, want := ts.ReadFile(name), unescape(ts, args[1]); got != want {
		ts.Fatalf("%s holds %q, want %q", args[0], got, want)
	}
}

// clean checks that git sees no change, both by the files' times and by their content.
func clean(ts *testscript.TestScript, _ bool, _ []string) {
	const afresh = `export GIT_INDEX_FILE="$WORK/.index"; git read-tree HEAD && git status --short`
	for _, command := range []string{"git status --short", afresh} {
		ts.Check(ts.Exec("sh", "-c", command))
		if changes := ts.ReadFile("stdout"); changes != "" {
			ts.Fatalf("%s shows:\n%s", command, changes)
		}
	}
}
