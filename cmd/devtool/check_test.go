package main

import (
	"crypto/sha256"
	"encoding/base32"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestCheck(t *testing.T) {
	action, err := os.ReadFile("../../action.yml")
	if err != nil {
		t.Fatal(err)
	}
	setup := func(env *testscript.Env) error {
		digest := sha256.Sum256([]byte("shaped like a token"))
		env.Setenv("LEAKED", "ghp_"+base32.StdEncoding.EncodeToString(digest[:])[:36])
		return nil
	}
	runScripts(t, "check", setup, scriptCommands{
		"github": serveReleaseData, "commit": commitAll, "action": releaseAction(action), "event": githubEvent, "setrev": setRevision,
	})
}

// setRevision is `setrev NAME REV`: it sets a variable to a commit's id.
func setRevision(ts *testscript.TestScript, _ bool, args []string) {
	ts.Setenv(args[0], commitOf(ts, args[1]))
}

func commitOf(ts *testscript.TestScript, rev string) string {
	ts.Check(ts.Exec("git", "rev-parse", rev))
	return strings.TrimSpace(ts.ReadFile("stdout"))
}

// githubEvent is `event NAME PAYLOAD`: what follows runs as a job of GitHub Actions.
// In the payload, "@REV" stands for a commit's id.
func githubEvent(ts *testscript.TestScript, _ bool, args []string) {
	payload := regexp.MustCompile(`"@[^"]+"`).ReplaceAllStringFunc(args[1], func(rev string) string {
		return `"` + commitOf(ts, strings.Trim(rev, `"@`)) + `"`
	})
	path := ts.Getenv("WORK") + "/event.json"
	ts.Check(os.WriteFile(path, []byte(payload), 0o644))
	ts.Setenv("GITHUB_ACTIONS", "true")
	ts.Setenv("GITHUB_EVENT_NAME", args[0])
	ts.Setenv("GITHUB_EVENT_PATH", path)
}
