package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"devtool/internal/git/gittest"
	"devtool/internal/run"
)

var (
	consoleBlock = regexp.MustCompile("(?s)```console\n(.*?)```")
	// varying is what differs from run to run: a step's time, and a commit's id.
	varying = regexp.MustCompile(`(?m)  [\d.]+m?s$|\b[0-9a-f]{10}\b`)
)

func TestTheWalkthroughShowsWhatHappens(t *testing.T) {
	t.Parallel()
	page, err := os.ReadFile(top + "/docs/walkthrough.md")
	if err != nil {
		t.Fatal(err)
	}
	var shown, script strings.Builder
	for _, block := range consoleBlock.FindAllSubmatch(page, -1) {
		shown.Write(block[1])
	}
	for line := range strings.Lines(shown.String()) {
		if command, isCommand := strings.CutPrefix(line, "$ "); isCommand {
			script.WriteString("printf %s " + run.Quote(line) + "\n{ " + command + "} || exit\n")
		}
	}
	home, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	var output bytes.Buffer
	shell := run.Cmd{Name: "bash", Args: []string{"-c", script.String()}, Dir: home, Stdout: &output, Stderr: &output}
	shell.Env = append(gittest.Env(home), "GORACE=atexit_sleep_ms=0", "LANG=C.UTF-8")
	err = shell.Run(t.Context())
	got := strings.ReplaceAll(output.String(), home, "~")
	if err != nil || got == "" || varying.ReplaceAllString(got, "") != varying.ReplaceAllString(shown.String(), "") {
		t.Errorf("%v; it printed:\n%s", err, got)
	}
}
