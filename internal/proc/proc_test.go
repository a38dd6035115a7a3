//go:build linux || darwin

package proc

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestAProcessIsKnownByMoreThanItsPid(t *testing.T) {
	self, ok := Find(os.Getpid())
	if !ok || self.Parent != os.Getppid() || !slices.Equal(self.Args, os.Args) {
		t.Fatalf("got %+v", self)
	}
	if _, ok := self.Running(); !ok {
		t.Error("this process is not running")
	}
	if _, ok := (ID{self.PID, self.Started - 1}).Running(); ok {
		t.Error("an earlier process with this pid is running")
	}
	if !slices.ContainsFunc(Members(self.Group), func(i Info) bool { return i.ID == self.ID }) {
		t.Error("this process is missing from its group")
	}
}

func TestAShellRunningAScriptDoesNotReadCommands(t *testing.T) {
	for line, want := range map[string]bool{
		"-zsh": true, "/bin/bash --norc -i": true, "bash --rcfile rc": true, "sh -s one": true,
		"sh /usr/bin/claude": false, "bash -c claude": false, "node": false,
	} {
		if got := (Info{Args: strings.Fields(line)}).ReadsCommands(); got != want {
			t.Errorf("%q: got %v", line, got)
		}
	}
}
