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
	// Go would write each quote as \", which cmd does not read.
	return Cmd{Name: "cmd", Args: []string{"/C", line}, commandLine: cmdLine(line)}
}

// setCommandLine replaces Go's quoting wherever cmd is what reads the arguments.
func setCommandLine(cmd *exec.Cmd, line string) {
	if cmd.Err == nil && isBatchFile(cmd.Path) {
		line, cmd.Err = batchLine(cmd.Path, cmd.Args[1:])
		if cmd.Err == nil {
			cmd.Path, cmd.Err = exec.LookPath("cmd")
		}
	}
	if line != "" {
		cmd.SysProcAttr = &syscall.SysProcAttr{CmdLine: line}
	}
}
