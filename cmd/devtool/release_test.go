package main

import (
	"crypto/sha256"
	"encoding/base32"
	"encoding/json"
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"go.yaml.in/yaml/v3"

	"devtool/internal/github/githubtest"
)

func TestRelease(t *testing.T) {
	action, err := os.ReadFile("../../action.yml")
	if err != nil {
		t.Fatal(err)
	}
	setup := func(env *testscript.Env) error {
		digest := sha256.Sum256([]byte("shaped like a token"))
		env.Setenv("LEAKED", "ghp_"+base32.StdEncoding.EncodeToString(digest[:])[:36])
		return nil
	}
	runScripts(t, "release", setup, scriptCommands{"github": serveReleaseData, "commit": commitAll, "replace": replaceInFile, "action": releaseAction(action)})
}

// commitAll is `commit MESSAGE [FILE TEXT]`: it appends a line to the file, and commits everything.
func commitAll(ts *testscript.TestScript, _ bool, args []string) {
	if len(args) == 3 {
		before, _ := os.ReadFile(ts.MkAbs(args[1]))
		ts.Check(os.WriteFile(ts.MkAbs(args[1]), append(before, args[2]+"\n"...), 0o644))
	}
	ts.Check(ts.Exec("git", "add", "-A"))
	ts.Check(ts.Exec("git", "commit", "-q", "--allow-empty", "-m", strings.ReplaceAll(args[0], `\n`, "\n")))
}

// replaceInFile is `replace FILE OLD NEW`.
func replaceInFile(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.Replace(ts.ReadFile(args[0]), args[1], args[2], 1)), 0o644))
}

// serveReleaseData is `github FILE`: it serves the file's githubtest.Data, in
// which "@REV" stands for a commit's id.
func serveReleaseData(ts *testscript.TestScript, _ bool, args []string) {
	text := regexp.MustCompile(`"@[^@"][^"]*"`).ReplaceAllStringFunc(ts.ReadFile(args[0]), func(rev string) string {
		ts.Check(ts.Exec("git", "rev-parse", strings.Trim(rev, `"@`)))
		return fmt.Sprintf("%q", strings.TrimSpace(ts.ReadFile("stdout")))
	})
	var data githubtest.Data
	ts.Check(json.Unmarshal([]byte(text), &data))
	server := githubtest.New(data)
	ts.Defer(server.Close)
	for _, entry := range server.Env() {
		name, value, _ := strings.Cut(entry, "=")
		ts.Setenv(name, value)
	}
}

// releaseAction is `action FILE [INPUT=VALUE...]`: it writes the action's last
// step to the file, and sets its variables as Actions would.
func releaseAction(source []byte) func(*testscript.TestScript, bool, []string) {
	return func(ts *testscript.TestScript, _ bool, args []string) {
		var action struct {
			Inputs map[string]struct{ Default string }
			Runs   struct {
				Steps []struct {
					Run string
					Env map[string]string
				}
			}
		}
		ts.Check(yaml.Unmarshal(source, &action))
		step := action.Runs.Steps[len(action.Runs.Steps)-1]
		for variable, expression := range step.Env {
			name := strings.TrimPrefix(strings.Trim(expression, "${} "), "inputs.")
			input, declared := action.Inputs[name]
			if !declared {
				ts.Fatalf("%s is no input", expression)
			}
			for _, arg := range args[1:] {
				if value, ok := strings.CutPrefix(arg, name+"="); ok {
					input.Default = value
				}
			}
			ts.Setenv(variable, input.Default)
		}
		ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(step.Run), 0o644))
	}
}
