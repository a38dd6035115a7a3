package run

import (
	"os/exec"
	"syscall"
)

// stopPolitely keeps the default, a kill: Windows has no SIGTERM.
func stopPolitely(*exec.Cmd, bool) {}

func detach(cmd *exec.Cmd) {
	if cmd.SysProcAttr == nil {
		cmd.SysProcAttr = &syscall.SysProcAttr{}
	}
	cmd.SysProcAttr.CreationFlags = syscall.CREATE_NEW_PROCESS_GROUP
}
