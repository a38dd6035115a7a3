package main

import (
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestDay runs the tools together, as one person's day does, and on a bad day.
func TestDay(t *testing.T) {
	setup := func(env *testscript.Env) error {
		env.Setenv("TOKEN", madeUpToken(1))
		env.Setenv("TOKEN2", madeUpToken(2))
		return withWorktrees(env)
	}
	runScripts(t, "day", setup, scriptCommands{
		"clone": cloneSeed, "standin": recordingStandIns, "until": untilOutput, "write": write, "holds": holds,
	})
}
