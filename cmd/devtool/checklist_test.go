package main

import (
	"os"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

func TestChecklist(t *testing.T) {
	runScripts(t, "checklist", nil, scriptCommands{
		// lose deletes the loose object whose id the last command printed.
		"lose": func(ts *testscript.TestScript, _ bool, _ []string) {
			id := strings.TrimSpace(ts.ReadFile("stdout"))
			ts.Check(os.Remove(ts.MkAbs(".git/objects/" + id[:2] + "/" + id[2:])))
		},
	})
}
