package run

import (
	"os/exec"
	"syscall"
)

// startOwnGroup does nothing, since a new group would no longer get the console's Ctrl-C.
func startOwnGroup(*exec.Cmd) {}

// stopPolitely sends nothing. Windows has no SIGTERM, and a kill would leave git's lock files
// behind. The console gives Ctrl-C to the child too, and after StopGrace it is killed.
func stopPolitely(*exec.Cmd, bool) error { return nil }

func detach(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.CreationFlags = syscall.CREATE_NEW_PROCESS_GROUP
}
