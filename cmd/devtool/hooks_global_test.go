package main

import (
	"testing"

	"devtool/internal/git"
)

// What the global hooks can do about a repository's own core.hooksPath depends
// on the git on PATH, so each kind of git has its scripts.
func TestGlobalHooksBesideAnOwnHooksPath(t *testing.T) {
	hasConfigHooks, err := git.HasConfigHooks(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	if hasConfigHooks {
		runRedactScripts(t, "hooks_config")
	} else {
		runRedactScripts(t, "hooks_no_config")
	}
}
