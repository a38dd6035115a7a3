package run

import (
	"os/exec"
	"syscall"
)

// Shell is the call that runs a line of the user's, as their settings give it:
// with sh where there is one, as with Git for Windows, and else with cmd.
func Shell(line string) Cmd {
	if _, err := LookPath("sh"); err == nil {
		return Cmd{Name: "sh", Args: []string{"-c", line}}
	}
	// Go would write each quote as \", which cmd does not read. With /S, cmd
	// drops the outer quotes and runs the rest as it stands.
	return Cmd{Name: "cmd", Args: []string{"/C", line}, commandLine: `cmd /S /C "` + line + `"`}
}

func keepCommandLine(cmd *exec.Cmd, line string) {
	if line != "" {
		cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: line}
	}
}
